export interface Counts {
  correct: number;
  gold: number;
  system: number;
}

/** In percent. */
export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

export const percent = (part: number, whole: number): number => (whole > 0 ? 100 * (part / whole) : 0);

export function scoresOf({ correct, gold, system }: Counts): Scores {
  return {
    precision: percent(correct, system),
    recall: percent(correct, gold),
    f1: percent(2 * correct, gold + system),
  };
}
