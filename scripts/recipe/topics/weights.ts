/** Fits the segmenter's weights to many kinds of text at once. */
import { Random } from "../../../src/random.ts";
import type { TopicWeights } from "../../../src/topics/model/evidence.ts";
import { examplesOf, fitEpochs, type TopicExample } from "../../../src/topics/model/fit.ts";
import type { Knowledge } from "../../../src/topics/model/reading.ts";
import { sum } from "../../../src/topics/segments.ts";
import { type Folders, SETS } from "./sets.ts";

/** Single words mostly tell one set from another, so they are held back. */
export const PLAN = { epochs: 4, rate: 0.15, restoring: 0.15, wordDamping: 20 };
/** A set weighs as much as this many topics, however many it has. */
const SET_WEIGHT = 120;
/** This share of documents lose their speakers' names, since many transcripts have none. */
const NAMELESS = 1 / 3;

/** The examples of each set, by its name. `scaled` gives the number of documents to take for a set's own count. */
export async function trainingExamples(knowledge: Knowledge, folders: Folders, scaled = (count: number) => count) {
  const examples = new Map<string, TopicExample[]>();
  for (const { name, make, count, weight = 1 } of SETS) {
    const random = new Random(1);
    const documents = (await make(folders, "train", scaled(count), random)).map(({ utterances, segments }) => ({
      utterances: random.chance(NAMELESS) ? utterances.map(({ speaker: _, ...rest }) => rest) : utterances,
      segments,
    }));
    const own = await examplesOf(knowledge, documents, PLAN.restoring, random);
    const total = sum(own.map((example) => example.weight * example.truth.spans.length));
    for (const example of own) example.weight *= (weight * SET_WEIGHT) / total;
    examples.set(name, own);
  }
  return examples;
}

export function fitWeights(sets: Map<string, TopicExample[]>, leftOut?: string, log?: (event: object) => void) {
  const weights: TopicWeights = { spans: new Map(), gaps: new Map() };
  const examples = [...sets].flatMap(([name, own]) => (name === leftOut ? [] : own));
  for (const event of fitEpochs(weights, examples, PLAN, new Random(1))) log?.(event);
  return weights;
}
