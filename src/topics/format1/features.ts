import type { Utterance } from "../input/utterance.ts";
import { addTo, blockCosines, centred, dot, type Vector } from "../lexical/similarity.ts";
import type { Entry } from "./lexicon.ts";
import { bucket } from "./rarity.ts";

/**
 * What the network sees of an utterance and the gap before it is one row of bytes:
 *
 *   the draft (2) | cohesion and shape | 5 vectors | 40 phrases
 *
 * A phrase is a two-byte hash, and every other byte is 32 times its value.
 */
const PHRASES = 40;
const VECTORS = 5;
const BLOCKS = [1, 2, 3, 5, 8, 12];
const CONTEXTS = [2, 4, 8, 16];
const DISTANCES = [2, 3, 4, 5, 6];
const REACH = 24;
const KEYWORDS = 10;
/** Lighter words are left out of lexical cohesion. */
const LIGHT = 0.2;

/** Each utterance's terms, weighted by their rarity in the language and in these utterances. */
function weighted(utterances: Entry[][], termsOf: (entry: Entry) => string[]): Map<string, number>[] {
  const holders = new Map<string, number>();
  const vectors = utterances.map((entries) => {
    const vector = new Map<string, number>();
    for (const entry of entries) {
      if (entry.weight < LIGHT) continue;
      for (const term of termsOf(entry)) vector.set(term, Math.hypot(vector.get(term) ?? 0, entry.weight));
    }
    for (const term of vector.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
    return vector;
  });
  for (const vector of vectors) {
    for (const [term, weight] of vector) {
      vector.set(term, weight * Math.log(1 + (utterances.length + 4) / (holders.get(term) as number)));
    }
  }
  return vectors;
}

/** How like each other the blocks around a gap are, and how like the blocks and turns near it its utterance is. */
function cohesion(vectors: Vector[]): (at: number) => number[] {
  const cosine = blockCosines(vectors, REACH);
  return (at) =>
    [
      ...BLOCKS.map((size) => cosine(at - size, at, at, at + size)),
      ...CONTEXTS.map((size) => cosine(at - size, at, at, at + 1)),
      ...CONTEXTS.map((size) => cosine(at, at + 1, at + 1, at + 1 + size)),
      ...DISTANCES.map((back) => cosine(at - back, at - back + 1, at, at + 1)),
    ].map((value) => 4 * Math.sign(value) * Math.sqrt(Math.abs(value)));
}

/** For each utterance, the weight of the terms whose chains of repetition begin in it, and pass over the gap before it. */
function chains(vectors: Map<string, number>[]): number[][] {
  const rows = vectors.map(() => [0, 0, 0, 0, 0, 0]);
  const seen = new Map<string, { at: number; opened: boolean }>();
  for (const [at, vector] of vectors.entries()) {
    for (const [term, weight] of vector) {
      const last = seen.get(term);
      const distance = at - (last?.at ?? -Infinity);
      if (last && distance <= 10) {
        if (last.opened) rows[last.at][0] += weight;
        for (let gap = last.at + 1; gap <= at; gap++) rows[gap][distance <= 3 ? 1 : 2] += weight;
      }
      rows[at][distance <= 10 ? 3 : last ? 4 : 5] += weight;
      seen.set(term, { at, opened: distance > 10 });
    }
  }
  return rows.map((row) => row.map((total) => 0.7 * Math.log1p(total)));
}

/** How closely the most telling words of one utterance are matched by any of another's: at best, and on average. */
function echo(own: Entry[], others: Entry[]): [best: number, mean: number] {
  let [best, total] = [0, 0];
  for (const { vector, weight } of own) {
    let closest = 0;
    for (const other of others) closest = Math.max(closest, dot(vector, other.vector) * other.weight);
    best = Math.max(best, closest * weight);
    total += closest * weight;
  }
  return [3 * best, (4 * total) / (own.length || 1)];
}

function shape({ text, newParagraph }: Utterance, entries: Entry[]): number[] {
  const ending = text.trimEnd().slice(-3);
  const marks = [
    /[?؟？]\P{L}*$/u.test(ending),
    /[?؟？]/.test(text),
    /[!！]/.test(text),
    /[:：]$/.test(ending),
    /\p{Sentence_Terminal}/u.test(ending),
    /\p{Sentence_Terminal}\s*\p{L}/u.test(text.slice(0, 2000)),
    /\p{Nd}/u.test(text),
    newParagraph === true,
  ];
  const weight = entries.reduce((total, entry) => total + entry.weight, 0);
  return [0.6 * Math.log1p(entries.length), 0.8 * Math.log1p(weight), entries[0]?.weight ?? 0, ...marks.map(Number)];
}

/** The direction of the sum of some words' vectors. */
function pooled(entries: Entry[], dimensions: number, weightOf = (_: Entry) => 1): Float32Array {
  const total = new Float32Array(dimensions);
  for (const entry of entries) addTo(total, entry.vector, weightOf(entry));
  const length = Math.sqrt(dot(total, total)) || 1;
  return total.map((value) => value / length);
}

/** The hashes of the common words and word pairs at either end, such as "what about" and "about _". 0 is none. */
function phrases(entries: Entry[]): number[] {
  const frames = ["^", ...entries.toSpliced(16, Math.max(0, entries.length - 20)).map(({ frame }) => frame), "$"];
  const found = frames.slice(1).flatMap((frame, at) => [frame, `${frames[at]} ${frame}`]);
  const hashes = [...new Set(found)].map((phrase) => bucket(phrase, 16));
  return Array.from({ length: PHRASES }, (_, at) => hashes[at] ?? 0);
}

export interface Features {
  rows: Int8Array;
  width: number;
}

/** The rows of some utterances, whose words have these `entries`, with no draft. */
export function features(utterances: Utterance[], entries: Entry[][], dimensions: number): Features {
  const stems = weighted(entries, (entry) => [entry.stem]);
  const grams = weighted(entries, (entry) => entry.grams);
  const subjects = entries.map((all) => pooled(all, dimensions, (entry) => entry.weight ** 2));
  const cohesions = [stems, grams, centred(subjects)].map(cohesion);
  const keywords = entries.map((all) =>
    [...new Set(all)]
      .filter(({ weight }) => weight >= LIGHT)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, KEYWORDS),
  );
  const chained = chains(stems);
  const paragraphed = new Set(utterances.slice(1).map(({ newParagraph }) => newParagraph === true)).size === 2;

  const scalars = utterances.map((utterance, at) => [
    ...[0, 0],
    ...cohesions.flatMap((around) => around(at)),
    ...chained[at],
    ...[1, 2, 3].flatMap((back) => echo(keywords[at], keywords[at - back] ?? [])),
    ...shape(paragraphed ? utterance : { text: utterance.text }, entries[at]),
    ...[paragraphed, at === 0, at === utterances.length - 1].map(Number),
  ]);
  const width = scalars[0].length + VECTORS * dimensions + 2 * PHRASES;
  const rows = new Int8Array(utterances.length * width);
  let next = 0;
  const put = (value: number) => {
    rows[next++] = Math.max(-127, Math.min(127, Math.round(32 * value)));
  };
  for (const [at, all] of entries.entries()) {
    scalars[at].forEach(put);
    const cues = [all.slice(0, 1), all.slice(1, 3), all.slice(-2)].map((some) => pooled(some, dimensions));
    const style = pooled(all, dimensions, (entry) => 1.05 - entry.weight);
    for (const vector of [...cues, style, subjects[at]]) for (const value of vector) put(value * Math.sqrt(dimensions));
    for (const hash of phrases(all)) {
      rows[next++] = (hash >> 8) - 128;
      rows[next++] = (hash & 255) - 128;
    }
  }
  return { rows, width };
}

/** Says in each row that there is a draft, and whether it has a boundary there. */
export function markDraft({ rows, width }: Features, isBoundary: (at: number) => boolean): void {
  for (let at = 0; at * width < rows.length; at++) rows.set([32, isBoundary(at) ? 32 : 0], at * width);
}
