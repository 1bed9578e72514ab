/** What speaks for a boundary near an utterance: its shape, its wording, and how it ties in with its neighbours. */
import { blockCosines, type Vector } from "../lexical/similarity.ts";
import { spread } from "../methods/proposal.ts";
import type { Reading } from "./reading.ts";

/** A feature of an utterance has a weight for each of these gaps: 0 is the one before it, and 1 the one after it. */
export const NEARBY_GAPS = [-1, 0, 1, 2];

/** For each feature, the utterances that have it, and its value in each. */
export type GapFeatures = Map<string, { utterances: number[]; values: number[] }>;

/** Pairs of blocks to compare: so many utterances before a gap, and so many after it. */
const BLOCKS = [
  [1, 1],
  [4, 1],
  [2, 2],
  [4, 4],
];
const REACH = 8;
/** A turn of at most this many words is a nod. */
const NOD = 3;

export const shareOfNods = (readings: Reading[]): number =>
  readings.filter(({ size }) => size <= NOD).length / readings.length;

/** Each utterance's terms, weighted by their rarity in the document. */
function weightedTerms(readings: Reading[]): Vector[] {
  const holders: number[] = [];
  for (const { terms } of readings) for (const term of terms) holders[term] = (holders[term] ?? 0) + 1;
  const weightOf = (term: number) => Math.log(1 + readings.length / holders[term]);
  return readings.map(({ terms }) => new Map(terms.map((term) => [term, weightOf(term)])));
}

/** The number of each utterance's terms that were not used lately and are used again soon, and the reverse. */
function chains(readings: Reading[]): Record<"begun" | "continued", number[]> {
  const [begun, continued] = [readings.map(() => 0), readings.map(() => 0)];
  const latest: { at: number; isFirst: boolean }[] = [];
  for (const [at, { terms }] of readings.entries()) {
    for (const term of terms) {
      const isFirst = !(at - latest[term]?.at <= REACH);
      if (!isFirst) continued[at]++;
      if (!isFirst && latest[term].isFirst) begun[latest[term].at]++;
      latest[term] = { at, isFirst };
    }
  }
  return { begun, continued };
}

/** Measures whose level differs between kinds of text, and so is taken relative to the document. */
function measures(readings: Reading[]): [string, number[]][] {
  const vectors = { meaning: readings.map(({ meaning }) => meaning), terms: weightedTerms(readings) };
  const { begun, continued } = chains(readings);
  const shareOfTerms = (counts: number[]) => counts.map((count, at) => count / (readings[at].terms.length + 2));
  return [
    ["size", readings.map(({ size }) => Math.log(2 + size))],
    ["chains begun", shareOfTerms(begun)],
    ["chains continued", shareOfTerms(continued)],
    ...Object.entries(vectors).flatMap(([name, own]) => {
      const cosine = blockCosines(own, REACH);
      const evened = (value: number) => (name === "terms" ? Math.sqrt(Math.max(0, value)) : value);
      return BLOCKS.map(([back, on]): [string, number[]] => [
        `${name} ${back}:${on}`,
        readings.map((_, at) => evened(cosine(at - back, at, at, at + on))),
      ]);
    }),
  ];
}

const ENDS_SENTENCE = /[\p{Sentence_Terminal}…]\P{L}*$/u;
const endOf = ({ text }: Reading): string => text.trimEnd().slice(-4);

export function gapFeatures(readings: Reading[]): GapFeatures {
  const features: GapFeatures = new Map();
  const add = (name: string, at: number, value = 1): void => {
    const column = features.get(name) ?? { utterances: [], values: [] };
    features.set(name, column);
    column.utterances.push(at);
    column.values.push(value);
  };
  for (const [name, values] of measures(readings)) {
    const { mean, deviation } = spread(values.slice(1));
    for (let at = 1; at < values.length; at++) add(name, at, (values[at] - mean) / (deviation + 0.05) / 2);
  }

  const isProse = readings.filter((reading) => ENDS_SENTENCE.test(endOf(reading))).length > 0.6 * readings.length;
  const hasTitles = isProse && shareOfNods(readings) < 0.25;
  for (const [at, reading] of readings.entries()) {
    const { text, size, speaker, newParagraph, cues } = reading;
    const ending = endOf(reading);
    for (const cue of cues) add(cue, at);
    if (newParagraph && at > 0) add("paragraph", at, 2);
    if (size <= NOD) add("nod", at);
    if (/[?؟？]\P{L}*$/u.test(ending)) add("question", at);
    if (/[:：]$/.test(ending)) add("colon", at);
    if (hasTitles && size <= 8 && /[\p{L}\p{M}\p{N}]$/u.test(ending)) add("title", at);
    if (/^\s*(?:[-*•]|\(?\p{Nd}{1,2}[.)、])/u.test(text.slice(0, 8))) add("list item", at);
    if (/^["“«「]/.test(text)) add("quotation", at);
    if (speaker === undefined) continue;
    const recent = readings.slice(Math.max(0, at - REACH), at).map((other) => other.speaker);
    if (speaker === readings[0].speaker) add("first speaker", at);
    if (at >= REACH && !recent.includes(speaker)) add("fresh speaker", at);
  }
  return features;
}
