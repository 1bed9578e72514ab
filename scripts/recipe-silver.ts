/** Silver trees: a trained model's parses, for corpora that have only sentences or only text. */
import { pMapIterable } from "p-map";
import type { Document } from "../src/document/document.ts";
import { writeConllu } from "../src/formats/conll/conllu.ts";
import { readDocuments } from "../src/formats/documents.ts";
import { writeOutput } from "../src/formats/io/files.ts";
import { load } from "../src/pipeline/load.ts";
import { Random } from "../src/random.ts";
import { withSilverTrees } from "../src/training/data/silver.ts";

/** Keeps each corpus's own sentences, and gives them trees. */
export async function silverSentences(
  name: string,
  files: [from: string, to: string][],
  threads?: number,
): Promise<void> {
  const model = await load(name, { threads });
  for (const [from, to] of files) {
    const documents = pMapIterable(readDocuments(from), (document) => withSilverTrees(document, model), {
      concurrency: 8,
    });
    await writeOutput(to, writeConllu(documents));
  }
  await model.close();
}

const PASSAGE_BYTES = 2500;

async function shuffledPassages(files: { file: string; weight?: number }[]): Promise<string[]> {
  const random = new Random(1);
  const keyed: { passage: string; key: number }[] = [];
  for (const { file, weight = 1 } of files) {
    const passages: string[] = [];
    for await (const { text } of readDocuments(file)) {
      passages.push("");
      for (const line of text.split("\n")) {
        if (Buffer.byteLength(passages[passages.length - 1]) > PASSAGE_BYTES) passages.push("");
        passages[passages.length - 1] += `${line.replace(/^#+ /, "")}\n\n`;
      }
    }
    // Any first part of the result then has the corpora in proportion to their weights, as far as they last.
    for (const passage of passages) keyed.push({ passage, key: (random.fraction() * passages.length) / weight });
  }
  return keyed.sort((a, b) => a.key - b.key).map(({ passage }) => passage);
}

/** Parses passages from all over each group of corpora into one file, until it has enough words or time is up. */
export async function silverText(
  name: string,
  groups: [from: { file: string; weight?: number }[], to: string][],
  { words, minutes = Infinity, threads }: { words: number; minutes?: number; threads?: number },
): Promise<void> {
  const deadline = Date.now() + minutes * 60_000;
  const model = await load(name, { threads });
  const parseGroup = async ([from, to]: (typeof groups)[number]): Promise<void> => {
    let parsed = 0;
    async function* passages(): AsyncGenerator<string> {
      for (const passage of await shuffledPassages(from)) if (parsed < words && Date.now() < deadline) yield passage;
    }
    const parse = async (text: string): Promise<Document> => {
      const document = await model.parse(text);
      for (const sentence of document.sentences) parsed += sentence.words.length;
      return document;
    };
    await writeOutput(to, writeConllu(pMapIterable(passages(), parse, { concurrency: 12 })));
    console.error(to, parsed, "words");
  };
  await Promise.all(groups.map(parseGroup));
  await model.close();
}
