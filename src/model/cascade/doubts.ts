/** Which of the quick model's doubts are worth the careful model's time. */

/** An arc that the quick model is unsure of. */
export interface Doubt {
  /** Its index into the scores. */
  arc: number;
  /** What scoring it again is expected to gain, counted in pieces read. */
  worth: number;
  /** The pieces that must be read for it: from `start` up to `end`. Neither falls from one doubt to the next. */
  start: number;
  end: number;
}

/** What a window costs beside its pieces: its two edges, and the call. */
export const WINDOW_COST = 4;

/**
 * The runs of doubts, as first and last index, whose worth most exceeds the pieces read for them. Doubts that lie close
 * share their context, so a faint one is taken in company and left when it is alone.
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
