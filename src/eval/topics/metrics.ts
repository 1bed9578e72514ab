/** Metrics over two segmentations of the same utterances, each given as its segments' lengths. */

/** The number of the segment that each utterance is in. */
const membership = (lengths: readonly number[]): number[] =>
  lengths.flatMap((length, segment) => Array<number>(length).fill(segment));

/** For each gap between utterances, whether it is a boundary. */
export const gapLabels = (lengths: readonly number[]): boolean[] =>
  membership(lengths)
    .map((segment, at, all) => segment !== all[at - 1])
    .slice(1);

/** Half the mean gold segment length, and at least 2. Halves round to even, as in segeval and Python. */
export function windowSize(gold: readonly number[]): number {
  const half = membership(gold).length / gold.length / 2;
  return Math.max(2, half % 2 === 0.5 ? Math.floor(half) : Math.round(half));
}

/** The share of windows in which the two counts of boundaries `differ`. A very short text is a single window. */
function windowError(gold: readonly number[], system: readonly number[], differ: (a: number, b: number) => boolean) {
  const [a, b] = [membership(gold), membership(system)];
  const window = Math.min(windowSize(gold), a.length - 1);
  let errors = 0;
  for (let at = window; at < a.length; at++) if (differ(a[at] - a[at - window], b[at] - b[at - window])) errors++;
  return errors / (a.length - window);
}

/** Beeferman's Pk: how often the two disagree on whether utterances a window apart share a segment. */
export const pk = (gold: readonly number[], system: readonly number[]): number =>
  windowError(gold, system, (a, b) => a > 0 !== b > 0);

/** Pevzner and Hearst's WindowDiff: how often the two put different numbers of boundaries in a window. */
export const windowDiff = (gold: readonly number[], system: readonly number[]): number =>
  windowError(gold, system, (a, b) => a !== b);

/** The mean of the F1 for boundaries and the F1 for other gaps, leaving out a class that neither labelling has. */
export function macroF1(gold: readonly boolean[], system: readonly boolean[]): number {
  const scores = [true, false].flatMap((label) => {
    const both = gold.filter((value, at) => value === label && system[at] === label).length;
    const either = [...gold, ...system].filter((value) => value === label).length;
    return either > 0 ? (2 * both) / either : [];
  });
  return scores.length > 0 ? scores.reduce((a, b) => a + b) / scores.length : 1;
}

/** The share of utterances in the right segment, under the best one-to-one matching of segments. */
export function topicAccuracy(gold: readonly number[], system: readonly number[]): number {
  const [a, b] = [membership(gold), membership(system)];
  // Overlaps between a gold and a system segment come in order, so those that share a segment are consecutive.
  // best[at] is the most utterances before `at` that a matching can get right.
  const best = new Int32Array(a.length + 1);
  for (let at = 0, goldStart = 0, systemStart = 0; at < a.length; at++) {
    if (a[at] !== a[at - 1]) goldStart = at;
    if (b[at] !== b[at - 1]) systemStart = at;
    const overlap = at + 1 - Math.max(goldStart, systemStart);
    best[at + 1] = Math.max(best[at], best[Math.min(goldStart, systemStart)] + overlap);
  }
  return best[a.length] / a.length;
}

export interface Agreement {
  observed: number;
  /** Cohen's. It is undefined, and so null, when both labellings give every gap the same label. */
  kappa: number | null;
  /** Gwet's, which unlike kappa stays high when two labellings agree that boundaries are rare. */
  ac1: number;
}

/** How far two labellings of the same gaps agree. */
export function agreement(a: readonly boolean[], b: readonly boolean[]): Agreement {
  if (a.length === 0) return { observed: 1, kappa: null, ac1: 1 };
  const observed = a.filter((value, at) => value === b[at]).length / a.length;
  const [p, q] = [a, b].map((labels) => labels.filter(Boolean).length / labels.length);
  const beyond = (chance: number) => (observed - chance) / (1 - chance);
  const [cohen, mean] = [p * q + (1 - p) * (1 - q), (p + q) / 2];
  return { observed, kappa: cohen < 1 ? beyond(cohen) : null, ac1: beyond(2 * mean * (1 - mean)) };
}
