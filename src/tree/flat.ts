/** Decoding of flat trees, in which each token hangs from the root or from the token before it. */

/** A paragraph's tokens, or a stretch of them. `scores[t]` counts if the token after `t` hangs from the root. */
export interface FlatArcs {
  starts: ArrayLike<number>;
  ends: ArrayLike<number>;
  scores: ArrayLike<number>;
}

export interface Lengths {
  min: number;
  max: number;
}

/** Penalties, for when no tree keeps both limits. The shortest length matters less, so it gives way first. */
const TOO_SHORT = 1e3;
const TOO_LONG = 1e4;
/** The scores of an arc that must be taken, and of one that must not, whatever the limits. */
export const ALWAYS = 1e10;
export const NEVER = -1e10;

/** The index of the largest value in a sliding window, by a monotonic queue. */
class SlidingMaximum {
  private readonly queue: number[] = [];
  private front = 0;

  constructor(private readonly values: Float64Array) {}

  add(index: number): void {
    const { queue, values } = this;
    while (queue.length > this.front && values[queue[queue.length - 1]] < values[index]) queue.pop();
    queue.push(index);
  }

  bestFrom(first: number): number | undefined {
    while (this.queue[this.front] < first) this.front++;
    return this.queue[this.front];
  }
}

/** The heads of the best flat tree whose sentences' lengths, in characters, are within limits. Linear in time. */
export function decodeFlat({ starts, ends, scores }: FlatArcs, { min, max }: Lengths): Int32Array {
  const size = scores.length;
  // best[t] is the best score of the tokens before t, if t opens a sentence; the sentence before it opens at from[t].
  const best = new Float64Array(size + 1);
  const from = new Int32Array(size + 1);
  const fitting = new SlidingMaximum(best);
  const notTooLong = new SlidingMaximum(best);
  let cheapest = 0;
  for (let t = 0, earliest = 0, longEnough = 0; t < size; t++) {
    notTooLong.add(t);
    while (longEnough <= t && ends[t] - starts[longEnough] >= min) fitting.add(longEnough++);
    // A sentence that must be too long pays for each of its characters, so it is as short as it can be.
    for (; earliest <= t && ends[t] - starts[earliest] > max; earliest++) {
      if (best[earliest] + TOO_LONG * starts[earliest] >= best[cheapest] + TOO_LONG * starts[cheapest])
        cheapest = earliest;
    }
    let opener = cheapest;
    let score = earliest > 0 ? best[cheapest] - TOO_LONG * (ends[t] - starts[cheapest]) : -Infinity;
    const short = notTooLong.bestFrom(earliest);
    if (short !== undefined && best[short] - TOO_SHORT > score) {
      opener = short;
      score = best[short] - TOO_SHORT;
    }
    const fit = fitting.bestFrom(earliest);
    if (fit !== undefined && best[fit] >= score) {
      opener = fit;
      score = best[fit];
    }
    from[t + 1] = opener;
    best[t + 1] = score + scores[t];
  }

  const heads = new Int32Array(size);
  for (let t = 0; t < size; t++) heads[t] = t;
  for (let t = size; t > 0; t = from[t]) heads[from[t]] = 0;
  return heads;
}
