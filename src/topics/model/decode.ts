import { sum } from "../segments.ts";

export interface Decoding {
  /** The chance of a boundary in a window above which one is wanted there. */
  threshold: number;
  /** How much a boundary's exact place counts beside the windows that it covers. */
  exactness: number;
  /** The most gaps in a window. */
  widest: number;
}

/**
 * The boundaries with the least expected error, given each gap's probability. Where the model is sure of a change
 * but spreads it over a few gaps, a threshold would find none or two; this finds one. The error is Pk's, over windows
 * half as long as the expected segments, plus a part for each misplaced boundary. Gaps that are `fixed` are kept.
 */
export function decode(
  probabilities: Float32Array,
  { threshold, exactness, widest }: Decoding,
  fixed: number[] = [],
): number[] {
  const size = probabilities.length;
  const kept = new Set(fixed);
  const chance = probabilities.map((probability, at) => (at === 0 ? 0 : kept.has(at) ? 1 : probability));
  const expected = 1 + sum(chance);
  const window = Math.min(widest, Math.max(2, Math.round(size / expected / 2)));

  // covered[end] is the gain from having a boundary in each window whose last gap is before `end`.
  const covered = new Float64Array(size + window + 1);
  for (let [last, inside] = [0, 0]; last < size + window; last++) {
    inside += (chance[last] ?? 0) - (chance[last - window] ?? 0);
    covered[last + 1] = covered[last] + (Math.min(1, inside) - threshold) / window;
  }

  // gain[at] is the best for the gaps up to `at` with a boundary there, and far is the best one a window or more back.
  const gain = new Float64Array(size);
  const previous = new Int32Array(size);
  let [far, floor] = [0, 0];
  for (let at = 1; at < size; at++) {
    if (at - window > floor && gain[at - window] > gain[far]) far = at - window;
    const after = (before: number) =>
      gain[before] + covered[at + window] - covered[before === 0 ? at : Math.max(at, before + window)];
    previous[at] = far;
    for (let near = Math.max(floor, at - window) + 1; near < at; near++) {
      if (after(near) > after(previous[at])) previous[at] = near;
    }
    gain[at] = after(previous[at]) + exactness * (chance[at] - threshold);
    if (kept.has(at)) far = floor = at;
  }

  let last = floor;
  for (let at = floor; at < size; at++) if (gain[at] > gain[last]) last = at;
  const boundaries: number[] = [];
  for (let at = last; at > 0; at = previous[at]) boundaries.push(at);
  return boundaries.reverse();
}
