import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export type Interval = [low: number, high: number];

export interface BootstrapOptions {
  resamples?: number;
  seed?: number;
}

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

function resampledMeans(values: number[], { resamples = 1000, seed = 1 }: BootstrapOptions): Float64Array {
  const random = xoroshiro128plus(seed);
  // The generator's first outputs are alike for small seeds.
  random.jump();
  const means = new Float64Array(resamples);
  for (let i = 0; i < resamples; i++) {
    let sum = 0;
    for (let draw = 0; draw < values.length; draw++) sum += values[(random.next() >>> 1) % values.length];
    means[i] = sum / (values.length || 1);
  }
  return means.sort();
}

const central = (sorted: Float64Array): Interval => {
  const tail = Math.floor(0.025 * sorted.length);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
};

/** The 95% percentile interval of the mean of one score a document. It is seeded, and so the same on every run. */
export function bootstrap(scores: number[], options: BootstrapOptions = {}): Interval {
  return central(resampledMeans(scores, options));
}

/** How far one system's scores lie above another's on the same documents, with a 95% interval and a two-sided p-value. */
export function pairedBootstrap(
  scores: number[],
  others: number[],
  options: BootstrapOptions = {},
): { difference: number; interval: Interval; p: number } {
  if (scores.length !== others.length)
    throw new RangeError(`${scores.length} scores cannot be paired with ${others.length}`);
  const differences = scores.map((score, i) => score - others[i]);
  const means = resampledMeans(differences, options);
  const rarer = Math.min(means.filter((value) => value <= 0).length, means.filter((value) => value >= 0).length);
  return {
    difference: mean(differences),
    interval: central(means),
    p: Math.min(1, (2 * (rarer + 1)) / (means.length + 1)),
  };
}
