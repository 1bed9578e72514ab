/**
 * What `lookahead` costs in boundary F1 and in processor time.
 *
 *     npx tsx scripts/benchmark/lookahead.ts CORPORA [MODEL] [SPLIT] [DOCUMENTS]
 *
 * Each token is scored in a window of its own, which is slow, so only the start of each document is taken.
 */

import { formatTable } from "../../src/cli/table.ts";
import { applyCondition, type Condition } from "../../src/document/conditions.ts";
import { evaluateSegmenter, loadGold } from "../../src/eval/runs.ts";
import { readSegmented } from "../../src/formats/documents.ts";
import { findSet, type Split, splitFiles } from "../../src/formats/manifest.ts";
import { load } from "../../src/pipeline/load.ts";

const [corpora, name = "small", split = "test", most = "40"] = process.argv.slice(2);
const LOOKAHEADS = [1, 2, 4, 8];
const SENTENCES = 15;
const SETS: [string, Condition][] = [
  ["ar-barec", "np"],
  ["ar-barec", "nopnx-np"],
  ["en-ewt", "np"],
];

const model = await load(name === "default" ? undefined : name);
const rows = [undefined, ...LOOKAHEADS].map((lookahead) => ({ lookahead, scores: [] as string[], seconds: 0 }));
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
  for (const row of rows) {
    const before = process.cpuUsage();
    const { f1 } = await evaluateSegmenter(documents, async (text) => {
      const ends: number[] = [];
      for await (const { end } of model.stream([text], { lookahead: row.lookahead })) ends.push(end);
      return ends;
    });
    row.scores.push(f1.toFixed(1));
    row.seconds += process.cpuUsage(before).user / 1e6;
  }
}
const cells = rows.map(({ lookahead, scores, seconds }) => [lookahead ?? "none", ...scores, seconds.toFixed(1)]);
console.log(formatTable(["Lookahead", ...SETS.map((set) => set.join(" ")), "CPU s"], cells));
