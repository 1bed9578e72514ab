/**
 * Shows how often a sentence's end is right at each `score`, on a set with its paragraphs removed:
 *
 *   npx tsx scripts/calibration.ts CORPORA ar-barec dev [small]
 */
import pMap from "p-map";
import { formatTable } from "../src/cli/table.ts";
import { IN_FLIGHT, loadGold } from "../src/eval/runs.ts";
import { readDocuments } from "../src/formats/documents.ts";
import { findSet, type Split, splitFiles } from "../src/formats/manifest.ts";
import { load } from "../src/pipeline/load.ts";

const [corpora, set, split, name] = process.argv.slice(2);
const [file] = splitFiles(findSet(set, ["treebank", "sentences"]), split as Split, corpora);
const model = await load(name);
const ends = await pMap(
  await loadGold(readDocuments(file), { condition: "np" }),
  async ({ text, sentences }) => {
    const gold = new Set(sentences.map(({ end }) => end));
    return (await model.segment(text)).slice(0, -1).map(({ end, score }) => ({ score, right: gold.has(end) }));
  },
  { concurrency: IN_FLIGHT },
);
const edges = [0, 0.6, 0.75, 0.9, 0.97, 1];
const rows = edges.slice(1).map((high, band) => {
  const within = ends.flat().filter(({ score }) => score > edges[band] && score <= high);
  const mean = (values: number[]): string => (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(2);
  return [
    `to ${high}`,
    String(within.length),
    mean(within.map(({ score }) => score)),
    mean(within.map(({ right }) => Number(right))),
  ];
});
console.log(formatTable(["Score", "Boundaries", "Mean score", "Share right"], rows, 1));
