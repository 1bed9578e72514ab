/**
 * Times `topics` against `small`'s segmenting of the same text, on one thread, and on ten times as many utterances.
 *
 *   npx tsx scripts/topics/speed.ts CORPORA
 */
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { readLabelled } from "../../src/topics/input/records.ts";

const { load, topics }: typeof import("../../src/index.ts") = await import(
  new URL("../../dist/index.js", import.meta.url).href
);

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const before = performance.now();
  await work();
  return (performance.now() - before) / 1000;
}

async function utterancesOf(name: string): Promise<string[]> {
  const texts: string[] = [];
  for await (const { utterances } of readLabelled(splitFiles(findSet(name, ["topics"]), "test", process.argv[2])[0]))
    texts.push(...utterances.map(({ text }) => text));
  return texts;
}

const model = await load("small", { threads: 1 });
await topics((await utterancesOf("en-tiage")).join("\n"), { model });

const CHARACTERS = 250_000;
for (const name of ["ar-mixat-spliced", "en-qmsum-ami", "en-wiki50", "zh-vcsum"]) {
  const text = (await utterancesOf(name)).join("\n").slice(0, CHARACTERS);
  const segmenting = await seconds(() => model.segment(text));
  const finding = await seconds(() => topics(text, { model }));
  console.log(
    `${name}: topics, sentences included, take ${(finding / segmenting).toFixed(2)} times as long as sentences`,
  );
}

const turns = await utterancesOf("en-dialseg711");
for (const size of [10_000, 100_000]) {
  const texts = Array.from({ length: size }, (_, at) => turns[at % turns.length]);
  console.log(`${size} utterances: ${(await seconds(() => topics(texts))).toFixed(1)} s`);
}
