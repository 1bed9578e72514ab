/**
 * What markup costs, in processor time with `small` on one thread. It times each markup at two lengths, and if given
 * another built checkout, plain text beside it with that checkout's weights.
 *
 *   npx tsx scripts/benchmark/markup.ts CORPORA [CHECKOUT]
 */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { load, type Model } from "../../src/index.ts";
import { Random } from "../../src/random.ts";
import { html, markdown, type Paragraphs, pdf } from "../checks/dress.ts";
import { Shelf } from "./texts.ts";

const [corpora, checkout] = process.argv.slice(2);
const WORDS = 50_000;
const ROUNDS = 5;

async function seconds(model: Model, text: string): Promise<number> {
  const before = process.cpuUsage();
  await model.segment(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** The least time of each run. They take turns, so that a change in the machine's speed falls on all alike. */
async function leastOf(runs: [Model, string][], rounds: number): Promise<number[]> {
  const least = runs.map(() => Infinity);
  for (let round = 0; round < rounds; round++)
    for (const [r, [model, text]] of runs.entries()) least[r] = Math.min(least[r], await seconds(model, text));
  return least;
}

const { text } = (await Shelf.unseen("en", corpora)).take(WORDS);
const folder = checkout && resolve(checkout, "parser-models/small");
const model = await load(folder ?? "small", { threads: 1 });
if (checkout) {
  const other: { load: typeof load } = await import(pathToFileURL(resolve(checkout, "dist/index.js")).href);
  const [ours, theirs] = await leastOf(
    [
      [model, text],
      [await other.load(folder, { threads: 1 }), text],
    ],
    ROUNDS,
  );
  console.log(`plain text: ${ours.toFixed(2)} s, ${(ours / theirs).toFixed(3)} times that of ${checkout}`);
}

const paragraphs: Paragraphs = text.split("\n\n").map((paragraph) => [paragraph]);
const none = (some: Paragraphs): string => some.join("\n\n");
for (const [name, dress] of Object.entries({ none, markdown, html, pdf })) {
  const texts = [paragraphs.slice(0, paragraphs.length / 10), paragraphs].map((some) => dress(some, new Random(1)));
  const [short, long] = await leastOf(
    texts.map((dressed) => [model, dressed]),
    2,
  );
  const longer = texts[1].length / texts[0].length;
  console.log(
    `${name}: ${longer.toFixed(1)} times the text takes ${(long / short).toFixed(1)} times as long, ${long.toFixed(2)} s`,
  );
}
