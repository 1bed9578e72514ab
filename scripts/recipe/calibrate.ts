/** Fits each model's temperature and threshold on the development sets. */
import { logit } from "../../src/model/adapter/logistic.ts";
import { type DevBlock, type DevSet, f1Of, openTokens } from "./development.ts";

/** The values from `low` to `high`, a `step` apart. */
export const range = (low: number, high: number, step: number): number[] =>
  Array.from({ length: Math.round((high - low) / step) + 1 }, (_, i) => Number((low + i * step).toFixed(3)));

export function least<Value>(values: Value[], costOf: (value: Value) => number): Value {
  const costs = values.map(costOf);
  return values[costs.indexOf(Math.min(...costs))];
}

export interface Gap {
  block: DevBlock;
  arc: number;
  label: boolean;
  /** Each set's gaps weigh so much that its boundaries together have the set's weight. */
  weight: number;
}

export const labelledGaps = (sets: DevSet[]): Gap[] =>
  sets.flatMap(({ weight, blocks }) => {
    const boundaries = blocks.reduce((sum, { labels }) => sum + labels.filter(Boolean).length, 0);
    return (weight > 0 ? blocks : []).flatMap((block) =>
      openTokens(block).map((t) => ({
        block,
        arc: 2 * t,
        label: block.labels[t - block.excerpt.from],
        weight: weight / Math.max(boundaries, 1),
      })),
    );
  });

export function logLoss(gaps: Gap[], logitOf: (gap: Gap) => number): number {
  return gaps.reduce((sum, gap) => sum + gap.weight * Math.log1p(Math.exp((gap.label ? -1 : 1) * logitOf(gap))), 0);
}

/** The threshold with the best weighted F1. Each is judged with its neighbours, since F1 is ragged on small sets. */
export function bestThreshold(sets: DevSet[], logitsOf: (block: DevBlock) => Float32Array): number {
  // A lower one would add hardly any F1, and a cut in mid-sentence harms a reader more than a missed one.
  const thresholds = range(0.38, 0.6, 0.02);
  const scores = thresholds.map((threshold) =>
    sets.reduce((sum, set) => sum + (set.weight && set.weight * f1Of(set, logitsOf, logit(threshold))), 0),
  );
  const inner = range(1, thresholds.length - 2, 1);
  return thresholds[least(inner, (i) => -(scores[i - 1] + scores[i] + scores[i + 1]))];
}

export interface Calibration {
  temperature: number;
  threshold: number;
}

/** Also divides the model's logits in `sets` by its temperature. */
export function calibrate(sets: DevSet[], model: string): Calibration {
  const gaps = labelledGaps(sets);
  const temperature = least(range(0.6, 2.5, 0.05), (by) =>
    logLoss(gaps, ({ block, arc }) => block.logits[model][arc] / by),
  );
  for (const { logits } of sets.flatMap(({ blocks }) => blocks))
    logits[model] = logits[model].map((value) => value / temperature);
  return { temperature, threshold: bestThreshold(sets, ({ logits }) => logits[model]) };
}
