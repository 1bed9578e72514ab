/**
 * What `lookahead` costs in boundary F1 and in processor time.
 *
 *     npx tsx scripts/benchmark/lookahead.ts CORPORA [MODEL] [SPLIT] [DOCUMENTS]
 *
 * Only the start of each document is taken.
 */

import { setTimeout } from "node:timers/promises";
import { formatTable } from "../../src/cli/table.ts";
import { applyCondition, type Condition } from "../../src/document/conditions.ts";
import { evaluateSegmenter, loadGold } from "../../src/eval/runs.ts";
import { readSegmented } from "../../src/formats/documents.ts";
import { findSet, type Split, splitFiles } from "../../src/formats/manifest.ts";
import { load } from "../../src/pipeline/load.ts";

const [corpora, name = "small", split = "test", most = "40"] = process.argv.slice(2);
const LOOKAHEADS = [1, 2, 4, 16];
const SENTENCES = 15;
const SETS: [string, Condition][] = [
  ["ar-barec", "np"],
  ["ar-barec", "nopnx-np"],
  ["en-ewt", "np"],
];

const model = await load(name === "default" ? undefined : name, { threads: 1 });

async function endsOf(source: Iterable<string> | AsyncIterable<string>, lookahead?: number): Promise<number[]> {
  const ends: number[] = [];
  for await (const { end } of model.stream(source, { lookahead, markup: "none" })) ends.push(end);
  return ends;
}

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** Slowly enough that each call of the network runs alone. */
async function* wordByWord(text: string): AsyncGenerator<string> {
  for (const word of text.split(/(?= )/)) yield await setTimeout(3, word);
}

const rows = [undefined, ...LOOKAHEADS].map((lookahead) => ({ lookahead, scores: [] as string[], ready: 0 }));
const texts: string[] = [];
for (const [set, condition] of SETS) {
  const all = await loadGold(
    readSegmented(splitFiles(findSet(set, ["treebank", "sentences"]), split as Split, corpora), {}),
  );
  const long = all.filter(({ sentences }) => sentences.length >= 5);
  const documents = long
    .filter((_, d) => d % Math.ceil(long.length / Number(most)) === 0)
    .map((document) => applyCondition({ ...document, sentences: document.sentences.slice(0, SENTENCES) }, condition));
  console.log(
    `${set} ${condition}: ${documents.length} documents, ${documents.flatMap((d) => d.sentences).length} sentences`,
  );
  for (const { lookahead, scores } of rows)
    scores.push((await evaluateSegmenter(documents, (text) => endsOf([text], lookahead))).f1.toFixed(1));
  texts.push(documents.map(({ text }) => text).join(" "));
}

// Everything has run once by now, so no timing includes the compiler's warming up.
for (const row of rows) for (const text of texts) row.ready += await secondsFor(() => endsOf([text], row.lookahead));
const [{ ready: asFile }] = rows;
const cells = rows.map(({ lookahead, scores, ready }) => [lookahead ?? "none", ...scores, (ready / asFile).toFixed(1)]);
console.log(formatTable(["Lookahead", ...SETS.map((set) => set.join(" ")), "Times a file's CPU"], cells));

const whole = texts.join("\n\n");
const waiting = await secondsFor(async () => {
  for await (const _ of wordByWord(whole));
});
const paced = (await secondsFor(() => endsOf(wordByWord(whole), 1))) - waiting;
const perWord = ((1000 * paced) / whole.split(" ").length).toFixed(2);
console.log(`Word by word, with lookahead 1: ${(paced / asFile).toFixed(1)} times a file's CPU, ${perWord} ms a word`);
