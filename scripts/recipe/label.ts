/** A trained model's labels for corpora that have only sentences or only text: silver trees, and scored boundaries. */
import { createWriteStream, existsSync, readFileSync, truncateSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { pMapIterable } from "p-map";
import { writeConllu } from "../../src/formats/conll/conllu.ts";
import { readDocuments } from "../../src/formats/documents.ts";
import { writeOutput } from "../../src/formats/io/files.ts";
import { load } from "../../src/pipeline/load.ts";
import type { Model } from "../../src/pipeline/model.ts";
import { Random } from "../../src/random.ts";
import { LEAST_PROBABILITY } from "../../src/training/data/scored.ts";
import { withSilverTrees } from "../../src/training/data/silver.ts";

interface Weighted {
  file: string;
  weight?: number;
}

const PASSAGE_BYTES = 2500;

export async function withModel<Result>(
  folder: string,
  threads: number | undefined,
  work: (model: Model) => Promise<Result>,
): Promise<Result> {
  const model = await load(folder, { threads });
  return work(model).finally(() => model.close());
}

/** `count` passages from all over the files, in proportion to their weights as far as they last. */
export async function samplePassages(files: Weighted[], count: number): Promise<string[]> {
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
    for (const passage of passages) keyed.push({ passage, key: (random.fraction() * passages.length) / weight });
  }
  return keyed
    .sort((a, b) => a.key - b.key)
    .slice(0, count)
    .map(({ passage }) => passage);
}

/** Keeps a corpus's own sentences, and gives them trees. */
export async function parseCorpus(model: Model, from: string, to: string): Promise<void> {
  const documents = pMapIterable(readDocuments(from), (document) => withSilverTrees(document, model), {
    concurrency: 8,
  });
  await writeOutput(to, writeConllu(documents));
}

export async function parsePassages(model: Model, passages: string[], to: string): Promise<void> {
  await writeOutput(to, writeConllu(pMapIterable(passages, (text) => model.parse(text), { concurrency: 8 })));
}

/** Writes the records that training reads as a `scored` source. An interrupted run goes on after its last whole line. */
export async function scorePassages(model: Model, passages: string[], to: string): Promise<void> {
  const done = existsSync(to) ? (readFileSync(to, "utf8").match(/[^\n]*\n/g) ?? []) : [];
  if (existsSync(to)) truncateSync(to, Buffer.byteLength(done.join("")));
  const score = async (text: string): Promise<string> => {
    const sentences = await model.segment(text, { threshold: LEAST_PROBABILITY });
    return `${JSON.stringify({ text, boundaries: sentences.map(({ end, score }) => [end, score]) })}\n`;
  };
  await pipeline(
    pMapIterable(passages.slice(done.length), score, { concurrency: 8 }),
    createWriteStream(to, { flags: "a" }),
  );
}
