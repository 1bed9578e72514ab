/** Segmenters in Python, each run by its own package. */
import { join } from "node:path";
import { isUnspaced } from "../../document/assemble.ts";
import type { Document, Span } from "../../document/document.ts";
import { hashOfContents } from "../../formats/io/hash.ts";
import { runPython, SCRIPTS } from "../../training/run/python.ts";
import type { StudyContext } from "../context.ts";
import { paragraphEnds, underCondition } from "../plan/splits.ts";
import { ABOUT, PEERS } from "../plan/systems.ts";
import { fingerprint } from "../store.ts";
import { alignSentences } from "./align.ts";
import type { Rival } from "./rival.ts";

function paragraphsOf(document: Document): Span[] {
  const starts = document.sentences.filter(({ newParagraph }, s) => s === 0 || newParagraph).map(({ start }) => start);
  return paragraphEnds(document).map((end, p) => ({
    text: document.text.slice(starts[p], end),
    start: starts[p],
    end,
  }));
}

const textsOf = (paragraphs: Span[][]): string[] => paragraphs.flat().map(({ text }) => text);

function languageOf(documents: Document[]): string {
  const letters = documents.map(({ text }) => text.slice(0, 200).replace(/\P{L}/gu, "")).join("");
  return isUnspaced(letters) ? "zh" : 2 * letters.replace(/\P{sc=Arabic}/gu, "").length > letters.length ? "ar" : "en";
}

/** Those of the peers that the study names. Each reads one paragraph at a time. */
export async function peerRivals({ options }: StudyContext, train: Document[]): Promise<Rival[]> {
  const { language = languageOf(train), sat, ersatz } = options;
  const models: Record<string, string | undefined> = { sat, ersatz };
  const named = PEERS.filter((name) => options.systems.includes(name));
  const contents = await Promise.all(named.map((name) => models[name] && hashOfContents(models[name])));
  return named.map((name, n) => ({
    name,
    family: "baseline",
    about: ABOUT[name],
    identity: [language, name === "punkt" ? fingerprint(train) : contents[n]],
    async run(documents, condition) {
      const paragraphs = documents.map(paragraphsOf);
      const learnt = name === "punkt" ? textsOf(underCondition(train, condition).map(paragraphsOf)) : [];
      const input = [
        JSON.stringify({ peer: name, language, model: models[name], train: learnt, texts: textsOf(paragraphs) }),
      ];
      let reply = "";
      const onLine = (line: string): void => {
        reply = line;
      };
      await runPython(join(SCRIPTS, "peers", "segment.py"), [], { input, onLine }, { project: "peers", group: name });
      const { sentences, seconds, note }: { sentences: string[][]; seconds: number; note: string } = JSON.parse(reply);
      let next = 0;
      const ends = paragraphs.map((own) =>
        own.flatMap(({ text, start }) => alignSentences(text, sentences[next++]).ends.map((end) => start + end)),
      );
      return { ends, seconds, note };
    },
  }));
}
