import type { Random } from "../../../src/random.ts";

/** Seeded choices, as functions that can be passed around. */
export function dice(random: Random) {
  const between = (low: number, high: number) => random.between(low, Math.max(low, high));
  return {
    between,
    pick: <T>(items: readonly T[]): T => random.pick(items),
    chance: (probability: number) => random.chance(probability),
    /** A run of `length` items, or all of them if there are fewer. */
    run<T>(items: readonly T[], length: number): T[] {
      const first = between(0, items.length - length);
      return items.slice(first, first + length);
    },
  };
}

export type Dice = ReturnType<typeof dice>;
