import type { Document } from "../../document/document.ts";
import { bootstrap, mean, pairedBootstrap } from "../../eval/metrics/bootstrap.ts";
import { type BoundaryScores, countBoundaries, scoreBoundaries } from "../../eval/metrics/boundaries.ts";
import { scoresOf } from "../../eval/metrics/counts.ts";
import type { Ends } from "../context.ts";
import { paragraphEnds } from "../plan/splits.ts";
import type { Difference, Score } from "./results.ts";

export const unite = (...systems: Ends[]): Ends =>
  systems[0].map((_, d) => [...new Set(systems.flatMap((ends) => ends[d]))].sort((a, b) => a - b));

/** Adds the ends of paragraphs and documents to a system's own, since no system is asked to find them. */
export const withGivenEnds = (documents: Document[], ends: Ends): Ends => unite(ends, documents.map(paragraphEnds));

const countsOf = (documents: Document[], ends: Ends) =>
  withGivenEnds(documents, ends).map((own, d) => countBoundaries(documents[d], own));

/** Each document's F1, averaged over the seeds. */
export function documentScores(documents: Document[], seeds: Ends[]): number[] {
  const counts = seeds.map((ends) => countsOf(documents, ends));
  return documents.map((_, d) => mean(counts.map((seed) => scoresOf(seed[d].all).f1)));
}

export function scoreSeeds(documents: Document[], seeds: Ends[]): Omit<Score, "system" | "condition"> {
  const scores = seeds.map((ends) => scoreBoundaries(countsOf(documents, ends)));
  const average = (figure: (score: BoundaryScores) => number): number => mean(scores.map(figure));
  const kind = (name: "punctuation" | "words"): number | undefined => {
    const seen = scores.filter((score) => score[name].documents > 0);
    return seen.length > 0 ? mean(seen.map((score) => score[name].f1)) : undefined;
  };
  return {
    precision: average(({ precision }) => precision),
    recall: average(({ recall }) => recall),
    f1: average(({ f1 }) => f1),
    interval: bootstrap(documentScores(documents, seeds)),
    seeds: scores.map(({ f1 }) => f1),
    kinds: { punctuation: kind("punctuation"), words: kind("words") },
    genres: Object.fromEntries(
      Object.keys(scores[0].genres).map((genre) => [genre, average(({ genres }) => genres[genre].f1)]),
    ),
  };
}

export const differenceOf = (documents: Document[], seeds: Ends[], others: Ends[]): Difference =>
  pairedBootstrap(documentScores(documents, seeds), documentScores(documents, others));
