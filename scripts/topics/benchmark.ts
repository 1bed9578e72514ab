/**
 * Prints the tables of docs/topics.md. For each set, the bundled model's weights are fitted again without it.
 *
 *   npx tsx scripts/recipe.ts --corpora CORPORA prepare
 *   npx tsx scripts/topics/benchmark.ts CORPORA .cache/recipe/prepare [dev|test]
 */
import { topicReport } from "../../src/eval/topics/report.ts";
import type { Labelled } from "../../src/topics/input/utterance.ts";
import type { TopicModel } from "../../src/topics/methods/proposal.ts";
import { BUNDLED_TOPICS, readTopicFolder } from "../../src/topics/model/folder.ts";
import { segmenter } from "../../src/topics/model/segmenter.ts";
import { sum, toLengths } from "../../src/topics/segments.ts";
import { fitWeights, trainingExamples } from "../recipe/topics/weights.ts";
import { measuredSets, sampleOf } from "./measured.ts";
import { encodeAll, longestSums } from "./whole-encoder.ts";

const [corpora, prepared, split = "dev"] = process.argv.slice(2);
if (!prepared || (split !== "dev" && split !== "test"))
  throw new Error("usage: benchmark.ts CORPORA PREPARED [dev|test]");

const sets = await measuredSets({ corpora, prepared }, split);
const { knowledge } = await readTopicFolder(BUNDLED_TOPICS);
const examples = await trainingExamples(knowledge, { corpora, prepared });
const withAll = fitWeights(examples);

const score = (documents: Labelled[], answers: number[][]) =>
  topicReport(
    documents.map(({ segments }) => segments),
    answers,
  );

/** The lengths that a model finds by itself in each document, and in the first `told` when given their number. */
async function answersOf(model: TopicModel, documents: Labelled[], told: number) {
  const [found, counted]: number[][][] = [[], []];
  for (const { utterances, segments } of documents) {
    const proposal = await model.propose(utterances);
    found.push(toLengths(proposal.boundaries, utterances.length));
    const known = counted.length < told ? await proposal.forCount?.(segments.length) : undefined;
    if (known) counted.push(toLengths(known.boundaries, utterances.length));
  }
  return { found, counted };
}

const figures = (values: number[]): string => values.map((value) => value.toFixed(3)).join(" | ");
const mean = (values: number[]): number => sum(values) / values.length;
const means = (rows: number[][]): string => figures(rows[0].map((_, column) => mean(rows.map((row) => row[column]))));

console.log(`| Set | Documents | Topics found | No boundary | Even spacing | Model |\n|${"---|".repeat(6)}`);
const real: { name: string; row: number[]; sample: Labelled[]; counted: number[][] }[] = [];
for (const { name, leftOut, isReal, documents } of sets) {
  const model = segmenter({ knowledge, weights: leftOut ? fitWeights(examples, leftOut) : withAll });
  const sample = isReal ? sampleOf(documents) : [];
  const { found, counted } = await answersOf(model, documents, sample.length);
  const { system, noBoundary, evenSpacing, goldSegments } = score(documents, found);
  const row = [noBoundary.pk, evenSpacing.pk, system.pk];
  if (isReal) real.push({ name, row, sample, counted });
  const label = isReal ? name : `${name}, spliced`;
  console.log(`| ${label} | ${documents.length} | ${system.segments} of ${goldSegments} | ${figures(row)} |`);
}
console.log(`| Mean of the real sets | | | ${means(real.map(({ row }) => row))} |`);
const gain = mean(real.map(({ row: [none, even, model] }) => 1 - model / Math.min(none, even)));
console.log(`\nOn average the model is ${(100 * gain).toFixed(1)}% below the better trivial answer.\n`);

const vectors = await encodeAll(real.flatMap(({ sample }) => sample));
const wholeEncoder = ({ utterances, segments }: Labelled): number[] =>
  longestSums(
    utterances.map(({ text }) => vectors.get(text) as Float32Array),
    segments.length,
  );
console.log(`| With the count given | Documents | Model | Whole encoder |\n|${"---|".repeat(4)}`);
const told = real.map(({ name, sample, counted }) => {
  const row = [counted, sample.map(wholeEncoder)].map((answers) => score(sample, answers).system.pk);
  console.log(`| ${name} | ${sample.length} | ${figures(row)} |`);
  return row;
});
console.log(`| Mean | | ${means(told)} |`);
