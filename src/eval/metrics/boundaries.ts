import { PUNCTUATION } from "../../document/conditions.ts";
import type { Document } from "../../document/document.ts";
import { oneLine } from "../../document/spacing.ts";
import { bootstrap, type Interval, mean } from "./bootstrap.ts";
import { type Counts, type Scores, scoresOf } from "./counts.ts";

/** One document's boundaries: all of them, those after a punctuation mark, and those after a word. */
export interface DocumentCounts {
  genre?: string;
  all: Counts;
  punctuation: Counts;
  words: Counts;
}

/** Each document's scores, averaged, with the 95% interval of F1. */
export interface Average extends Scores {
  documents: number;
  interval: Interval;
}

export interface BoundaryScores extends Average {
  punctuation: Average;
  words: Average;
  genres: Record<string, Average>;
}

export interface Miss {
  kind: "missed" | "spurious";
  document?: string;
  offset: number;
  before: string;
  after: string;
}

const CONTEXT = 40;
const ENDS_IN_MARK = new RegExp(`${PUNCTUATION.source}[\\p{M}\\p{Cf}]*$`, "u");

export const followsPunctuation = (text: string, end: number): boolean =>
  ENDS_IN_MARK.test(text.slice(Math.max(0, end - 6), end));

/** A system's ends, without repeats, each moved back over any white space before it. */
function trimEnds(text: string, ends: number[]): Set<number> {
  const trimmed = new Set<number>();
  for (let end of ends) {
    while (end > 0 && /\s/.test(text[end - 1] ?? "")) end--;
    if (end > 0) trimmed.add(end);
  }
  return trimmed;
}

/** Compares a system's sentence ends, as offsets into a gold document's text, with the document's. The last counts too. */
export function countBoundaries({ text, sentences, genre }: Document, ends: number[]): DocumentCounts {
  const [all, punctuation, words] = [0, 1, 2].map(() => ({ correct: 0, gold: 0, system: 0 }));
  const count = (end: number, field: keyof Counts): void => {
    all[field]++;
    (followsPunctuation(text, end) ? punctuation : words)[field]++;
  };
  const system = trimEnds(text, ends);
  for (const end of system) count(end, "system");
  for (const { end } of sentences) {
    count(end, "gold");
    if (system.has(end)) count(end, "correct");
  }
  return { genre, all, punctuation, words };
}

/** The boundaries on which a system and the gold document disagree, in order, with the text around them. */
export function findMisses({ id, text, sentences }: Document, ends: number[]): Miss[] {
  const gold = new Set(sentences.map(({ end }) => end));
  const system = trimEnds(text, ends);
  const context = (from: number, to: number): string =>
    oneLine(text.slice(Math.max(0, from), to).trim()).toWellFormed();
  return [...gold, ...system]
    .filter((end) => gold.has(end) !== system.has(end))
    .sort((a, b) => a - b)
    .map((end) => ({
      kind: gold.has(end) ? "missed" : "spurious",
      document: id,
      offset: end,
      before: context(end - CONTEXT, end),
      after: context(end, end + CONTEXT),
    }));
}

/** A document with no boundary of this kind, in either the gold or the system's output, is left out of the average. */
function average(documents: Counts[]): Average {
  const scores = documents.filter(({ gold, system }) => gold + system > 0).map(scoresOf);
  const column = (name: keyof Scores): number[] => scores.map((score) => score[name]);
  return {
    documents: scores.length,
    precision: mean(column("precision")),
    recall: mean(column("recall")),
    f1: mean(column("f1")),
    interval: bootstrap(column("f1")),
  };
}

/** Precision, recall and F1 averaged over documents, as AraSeg takes them. */
export function scoreBoundaries(documents: DocumentCounts[]): BoundaryScores {
  const genres = new Map<string, Counts[]>();
  for (const { genre, all } of documents) if (genre && !genres.get(genre)?.push(all)) genres.set(genre, [all]);
  return {
    ...average(documents.map(({ all }) => all)),
    punctuation: average(documents.map(({ punctuation }) => punctuation)),
    words: average(documents.map(({ words }) => words)),
    genres: Object.fromEntries(
      [...genres.keys()].sort().map((genre) => [genre, average(genres.get(genre) as Counts[])]),
    ),
  };
}
