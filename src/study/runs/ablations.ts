/** Learning curves, and training without and only on each genre. Each takes the seeds of one system in one condition. */
import { mean } from "../../eval/metrics/bootstrap.ts";
import type { Ends } from "../context.ts";
import { genresOf, onGenre, onShare } from "../plan/design.ts";
import { wordsIn } from "../plan/splits.ts";
import type { CurvePoint, GenreEffect } from "../results/results.ts";
import { differenceOf, documentScores, scoreSeeds } from "../results/scoring.ts";
import type { Trial } from "./trials.ts";

/** Further training runs, and how to read what they predict. */
export interface Ablation<Row> {
  trials: Trial[];
  read(endsOf: (trial: Trial) => Ends): Row[];
}

export function learningCurve(whole: Trial[], shares: number[]): Ablation<CurvePoint> {
  const [{ condition, test }] = whole;
  const ordered = [...new Set(shares)].sort((a, b) => a - b);
  const points = ordered.map((share) => ({ share, seeds: whole.map((trial) => onShare(trial, share)) }));
  return {
    trials: points.flatMap(({ seeds }) => seeds),
    read: (endsOf) =>
      [...points, { share: 100, seeds: whole }].map(({ share, seeds }) => {
        const { f1, interval } = scoreSeeds(test, seeds.map(endsOf));
        return { condition, share, words: Math.round(mean(seeds.map(({ train }) => wordsIn(train)))), f1, interval };
      }),
  };
}

export function genreEffects(whole: Trial[]): Ablation<GenreEffect> {
  const [{ condition, test }] = whole;
  const genres = genresOf(whole[0]).map((genre) => ({
    genre,
    without: whole.map((trial) => onGenre(trial, genre, "without")),
    only: whole.map((trial) => onGenre(trial, genre, "only")),
  }));
  return {
    trials: genres.flatMap(({ without, only }) => [...without, ...only]),
    read: (endsOf) =>
      genres.map(({ genre, without, only }) => {
        const documents = only[0].test;
        const all = whole.map((trial) => endsOf(trial).filter((_, d) => test[d].genre === genre));
        return {
          ...{ condition, genre, documents: documents.length },
          f1: mean(documentScores(documents, all)),
          without: differenceOf(documents, without.map(endsOf), all),
          only: differenceOf(documents, only.map(endsOf), all),
        };
      }),
  };
}
