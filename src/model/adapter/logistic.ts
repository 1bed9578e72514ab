/** Logistic regression over named cues and a dense vector, with a Gaussian prior. */

export interface Evidence {
  /** A logit that is known beforehand. Its weight starts at 1. */
  prior: number;
  cues: string[];
  dense: Float32Array;
}

export interface Instance extends Evidence {
  label: number;
  weight: number;
}

export interface Regression {
  scale: number;
  cues: Record<string, number>;
  dense: number[];
}

/** The precision of the prior on each kind of weight: more holds it closer to where it starts. */
export interface Penalties {
  cues: number;
  dense: number;
}

const ITERATIONS = 120;
const SCALE_PENALTY = 10;

export const logit = (probability: number): number => Math.log(probability / (1 - probability));

export function regress({ scale, cues, dense }: Regression, instance: Evidence): number {
  let sum = scale * instance.prior;
  for (const cue of instance.cues) sum += cues[cue] ?? 0;
  for (let i = 0; i < dense.length; i++) sum += dense[i] * instance.dense[i];
  return sum;
}

/** Minimises the penalised loss by resilient propagation: each weight has its own step, which follows the gradient's sign. */
export function fitRegression(instances: Instance[], penalties: Penalties): Regression {
  const width = instances[0].dense.length;
  const names = [...new Set(instances.flatMap(({ cues }) => cues))];
  const places = new Map(names.map((name, i) => [name, 1 + width + i]));
  const sparse = instances.map(({ cues }) => Int32Array.from(cues, (cue) => places.get(cue) as number));
  // Weight 0 is the scale less 1; the dense weights and the cues' follow.
  const weights = new Float64Array(1 + width + names.length);
  const penalty = weights.map((_, i) => (i === 0 ? SCALE_PENALTY : i <= width ? penalties.dense : penalties.cues));
  const steps = weights.map((_, i) => (i > width ? 0.1 : 0.002));
  const previous = new Float64Array(weights.length);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const gradient = weights.map((weight, i) => weight * penalty[i]);
    instances.forEach(({ label, weight, prior, dense }, n) => {
      let sum = (1 + weights[0]) * prior;
      for (let i = 0; i < width; i++) sum += weights[1 + i] * dense[i];
      for (const place of sparse[n]) sum += weights[place];
      const error = weight * (1 / (1 + Math.exp(-sum)) - label);
      gradient[0] += error * prior;
      for (let i = 0; i < width; i++) gradient[1 + i] += error * dense[i];
      for (const place of sparse[n]) gradient[place] += error;
    });
    gradient.forEach((slope, i) => {
      const turn = slope * previous[i];
      steps[i] = Math.min(steps[i] * (turn > 0 ? 1.2 : turn < 0 ? 0.5 : 1), 1);
      previous[i] = turn < 0 ? 0 : slope;
      weights[i] -= Math.sign(previous[i]) * steps[i];
    });
  }
  const rounded = Array.from(weights, (weight) => Math.round(weight * 1e4) / 1e4);
  const cues = names
    .map((name, i) => [name, rounded[1 + width + i]] as const)
    .filter(([, weight]) => Math.abs(weight) >= 0.002);
  return { scale: 1 + rounded[0], dense: rounded.slice(1, 1 + width), cues: Object.fromEntries(cues) };
}
