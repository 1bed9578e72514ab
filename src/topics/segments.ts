import { InputError, type Place } from "../errors.ts";
import type { Random } from "../random.ts";

/**
 * A segmentation is written in two ways: as the *lengths* of its segments, in utterances, or as its *boundaries*,
 * the index of each utterance that opens a segment other than the first. [3, 2, 4] has the boundaries [3, 5].
 */
export function toBoundaries(lengths: readonly number[]): number[] {
  let at = 0;
  return lengths.slice(0, -1).map((length) => (at += length));
}

/** The lengths of the segments into which boundaries, in any order, cut `size` utterances. */
export function toLengths(boundaries: Iterable<number>, size: number): number[] {
  if (size === 0) return [];
  const edges = [...new Set([0, ...boundaries, size])].sort((a, b) => a - b);
  return edges.slice(1).map((edge, index) => edge - edges[index]);
}

/** The items of each segment. */
export function byTopic<Item>(items: Item[], lengths: readonly number[]): Item[][] {
  const firsts = [0, ...toBoundaries(lengths)];
  return lengths.map((length, topic) => items.slice(firsts[topic], firsts[topic] + length));
}

export const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/** Refuses anything but positive whole lengths that cover `size` utterances, or any number if that is unknown. */
export function checkLengths(lengths: unknown, size: number | undefined, place?: Place): number[] {
  if (!Array.isArray(lengths) || !lengths.every((length) => Number.isInteger(length) && length > 0)) {
    throw new InputError(
      '"segments" must list the length of each segment, in utterances, as positive whole numbers',
      place,
    );
  }
  if (size !== undefined && sum(lengths) !== size) {
    throw new InputError(`the segment lengths add up to ${sum(lengths)}, but there are ${size} utterances`, place);
  }
  return lengths;
}

/** A draft for the restoring task: runs of 1, 2, 3 or 4 segments become one, 60, 20, 15 and 5% of the time. */
export function mergeAtRandom(lengths: readonly number[], random: Random): number[] {
  const draft: number[] = [];
  for (let first = 0; first < lengths.length; ) {
    const percentile = random.between(0, 99);
    const span = 1 + [60, 80, 95].filter((limit) => percentile >= limit).length;
    draft.push(sum(lengths.slice(first, first + span)));
    first += span;
  }
  return draft;
}
