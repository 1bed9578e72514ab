import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUNDLED_MODELS } from "../../src/model/folder/locate.ts";
import { recipeOf, type Trained } from "../../src/study/plan/systems.ts";
import { PieceTokenizer } from "../../src/text/pieces.ts";
import { type Example, ExampleBuilder, type Excerpt } from "../../src/training/batches/example.ts";
import { Sampler } from "../../src/training/batches/sampler.ts";
import { readCorpus } from "../../src/training/data/corpus.ts";
import { isMark } from "../../src/training/data/marked.ts";
import { trainOptions } from "../../src/training/options.ts";
import { samplePath, scratch } from "../formats/samples.ts";
import { corpusOf, places } from "./corpus.ts";

const [tokenizer, manifest] = ["tokenizer", "model"].map((name) =>
  JSON.parse(readFileSync(`${BUNDLED_MODELS}/small/${name}.json`, "utf8")),
);
const pieceTokenizer = new PieceTokenizer(tokenizer);

/** The tokens and the examples of a system's first batches. */
async function seenBy(system: Trained, file = scratch("train.jsonl", corpusOf(places("A", 4)))) {
  const { source, weights, variant } = recipeOf(system);
  const plan = trainOptions.parse({ train: [{ file, ...source }], out: "", noise: 0, batch: 500, weights, variant });
  const seen = { tokens: [] as Excerpt["tokens"], examples: [] as Example[] };
  class Watched extends ExampleBuilder {
    override build(excerpt: Excerpt, hidesSentences: boolean): Example {
      seen.tokens.push(...excerpt.tokens);
      return seen.examples[seen.examples.push(super.build(excerpt, hidesSentences)) - 1];
    }
  }
  new Sampler([await readCorpus(plan.train[0])], new Watched(pieceTokenizer, manifest, plan.weights), plan).round(0);
  return seen;
}

test.each([
  ["classifier", [false, true]],
  ["word-only", [false]],
  ["punctuation-only", [true]],
] as const)("%s learns its own kinds of boundary", async (system, kinds) => {
  const { tokens } = await seenBy(system);
  expect([...new Set(tokens.filter(({ boundary }) => boundary === 1).map(isMark))].sort()).toEqual(kinds);
});

test("dropout takes some marks away, and insertion takes all and asks for them", async () => {
  const [dropout, insertion] = [(await seenBy("dropout")).tokens, (await seenBy("insertion")).tokens];
  const [kept, lost] = [dropout.filter(isMark).length, dropout.filter(({ mark }) => mark > 0).length];
  expect(lost / (kept + lost)).toBeCloseTo(0.15, 1);
  expect(insertion.some(isMark)).toBe(false);
  const finals = insertion.filter(({ form }) => form === "hills");
  expect(finals.length > 0 && finals.every(({ mark, boundary }) => mark > 0 && boundary === 1)).toBe(true);
});

test("only the full variant is shown the original heads", async () => {
  const showsHeads = async (system: Trained) =>
    (await seenBy(system, samplePath("sample.conllu"))).examples.some((own) => "heads" in own);
  expect([await showsHeads("full-orig"), await showsHeads("flat-orig"), await showsHeads("flat-direct")]).toEqual([
    true,
    false,
    false,
  ]);
});
