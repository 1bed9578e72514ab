/** Which training runs a study is made of. */
import { documentOfTexts, newSentence } from "../../document/assemble.ts";
import type { Condition } from "../../document/conditions.ts";
import type { Document } from "../../document/document.ts";
import type { Trial } from "../runs/trials.ts";
import { byGenre, underCondition } from "./splits.ts";
import { nestedSubset } from "./subsets.ts";
import { applies, hasParagraphs, recipeOf, type Trained } from "./systems.ts";

export type Learnt = Record<"train" | "dev", Document[]>;

const NUMBER = /\p{Nd}+/gu;

/** For insertion: the text with its punctuation, but without the numbers that the unpunctuated text has lost. */
function withMarks(documents: Document[], condition: Condition): Document[] {
  return underCondition(documents, hasParagraphs(condition) ? "pa" : "np").map((document) => {
    if (underCondition([document], condition)[0]?.text.match(NUMBER)) return document;
    const sentences = document.sentences
      .map(({ text, newParagraph }) => newSentence({ text: text.replace(NUMBER, " ").trim(), newParagraph }))
      .filter(({ text }) => text !== "");
    return documentOfTexts(sentences, { id: document.id, genre: document.genre });
  });
}

/** Each system that applies to a condition, once for each seed. `parsed` is `given` with trees on every document. */
export function trialsOf(
  systems: Trained[],
  condition: Condition,
  seeds: number,
  { given, parsed, test }: { given: Learnt; parsed: Learnt; test: Document[] },
): Trial[] {
  const derive = ({ train, dev }: Learnt): Learnt => ({
    train: underCondition(train, condition),
    dev: underCondition(dev, condition),
  });
  const plain = derive(given);
  const withTrees = parsed === given ? plain : derive(parsed);
  return systems
    .filter((system) => applies(system, condition))
    .flatMap((system) => {
      const data = recipeOf(system).needsTrees ? withTrees : plain;
      const train = system === "insertion" ? withMarks(given.train, condition) : data.train;
      return Array.from({ length: seeds }, (_, s) => ({ system, condition, seed: s + 1, train, dev: data.dev, test }));
    });
}

export const onShare = (trial: Trial, share: number): Trial => ({
  ...trial,
  train: nestedSubset(trial.train, share, trial.seed),
  subset: `${share}%`,
});

/** The genres that can be both left out of training and tested on. */
export function genresOf({ train, test }: { train: Document[]; test: Document[] }): string[] {
  const learnt = byGenre(train);
  const genres = [...byGenre(test).keys()].filter((genre) => genre !== undefined && learnt.has(genre));
  return learnt.size > 1 ? (genres as string[]).sort() : [];
}

export function onGenre(trial: Trial, genre: string, kind: "without" | "only"): Trial {
  const kept = (document: Document): boolean => (document.genre === genre) === (kind === "only");
  return {
    ...trial,
    train: trial.train.filter(kept),
    dev: trial.dev.filter(kept),
    test: trial.test.filter((document) => document.genre === genre),
    subset: `${kind} ${genre}`,
  };
}
