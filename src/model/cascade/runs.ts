/** Which of the first network's doubts are worth the second network's time. */

/** An arc that the first network is unsure of. */
export interface Doubt {
  /** Its index into the encoder's logits. */
  arc: number;
  /** What its logit so far and the next network's count for. */
  shares: [number, number];
  /** How many pieces it is worth reading to score it again. */
  worth: number;
  /** The pieces that must be read for it: from `start` up to `end`. Neither falls from one doubt to the next. */
  start: number;
  end: number;
}

/** What a window costs beside its pieces: its two edges, and the call. */
export const WINDOW_COST = 4;

/**
 * The runs of doubts, as first and last index, whose worth most exceeds the pieces read for them. Doubts that lie close
 * share their context, so a faint one may be worth reading beside others but not alone.
 */
export function worthwhileRuns(doubts: Doubt[]): [first: number, last: number][] {
  /** For each doubt, where the run that ends at it begins, if the best choice up to it has such a run. */
  const beginnings: (number | undefined)[] = [];
  let [best, open, opener] = [0, -Infinity, 0];
  doubts.forEach(({ worth, start, end }, d) => {
    if (best + start > open) [open, opener] = [best + start, d];
    open += worth;
    if (open - end - WINDOW_COST > best) [best, beginnings[d]] = [open - end - WINDOW_COST, opener];
  });
  const runs: [number, number][] = [];
  for (let last = doubts.length - 1; last >= 0; last = (beginnings[last] ?? last) - 1) {
    const first = beginnings[last];
    if (first !== undefined) runs.push([first, last]);
  }
  return runs.reverse();
}
