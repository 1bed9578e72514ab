/**
 * Times the topic model against `small`'s segmenting of the same text, in processor time, and on 100,000 utterances.
 *
 *   npx tsx scripts/topics/speed.ts CORPORA
 */
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { readLabelled } from "../../src/topics/input/records.ts";

const { load, topics }: typeof import("../../src/index.ts") = await import(
  new URL("../../dist/index.js", import.meta.url).href
);

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function utterancesOf(name: string): Promise<string[]> {
  const texts: string[] = [];
  for await (const { utterances } of readLabelled(splitFiles(findSet(name, ["topics"]), "test", process.argv[2])[0])) {
    texts.push(...utterances.map(({ text }) => text));
  }
  return texts;
}

const small = await load("small", { threads: 1 });
const warmUp = await utterancesOf("en-wiki50");
await Promise.all([small.segment(warmUp.join("\n")), topics(warmUp)]);

for (const name of ["ar-mixat-spliced", "en-dialseg711", "en-choi-3-11"]) {
  const texts = (await utterancesOf(name)).slice(0, 5000);
  const [segmenting, finding] = [
    await seconds(() => small.segment(texts.join("\n"))),
    await seconds(() => topics(texts)),
  ];
  const rate = Math.round(texts.length / finding);
  console.log(`${name}: ${rate} utterances/s, ${(segmenting / finding).toFixed(2)} times the speed of segmenting`);
}

const turns = await utterancesOf("en-dialseg711");
for (const size of [10_000, 100_000]) {
  const texts = Array.from({ length: size }, (_, at) => turns[at % turns.length]);
  console.log(`${size} utterances: ${(await seconds(() => topics(texts))).toFixed(1)} s`);
}
