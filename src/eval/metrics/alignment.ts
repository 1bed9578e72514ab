import { InputError } from "../../errors.ts";

/** A word to align. Its span counts characters without white space, and a multiword token's words share the token's. */
export interface Placed {
  start: number;
  end: number;
  multiword: boolean;
  form: string;
}

/** Words under overlapping multiword tokens are compared all with all, so there is a limit to how many. */
const MAX_TANGLE = 2000;

/** The longest common subsequence by lower-cased form. A tie is broken as the official scorer breaks it. */
function alignForms<Word extends Placed>(
  gold: Word[],
  system: Word[],
  match: (gold: Word, system: Word) => void,
): void {
  if (gold.length * system.length > MAX_TANGLE ** 2) {
    throw new InputError(`multiword tokens overlap across more than the limit of ${MAX_TANGLE} words`);
  }
  const [ours, theirs] = [gold, system].map((words) => words.map(({ form }) => form.toLowerCase()));
  const width = system.length + 1;
  const longest = new Array<number>((gold.length + 1) * width).fill(0);
  for (let g = gold.length - 1; g >= 0; g--) {
    for (let s = system.length - 1; s >= 0; s--) {
      const cell = g * width + s;
      longest[cell] =
        ours[g] === theirs[s] ? 1 + longest[cell + width + 1] : Math.max(longest[cell + width], longest[cell + 1]);
    }
  }
  for (let g = 0, s = 0; g < gold.length && s < system.length; ) {
    if (ours[g] === theirs[s]) match(gold[g++], system[s++]);
    else if (longest[g * width + s] === longest[(g + 1) * width + s]) g++;
    else s++;
  }
}

/**
 * Pairs words by the rules of the CoNLL 2018 shared task: by equal spans, and by their forms in the least stretch
 * that holds whole multiword tokens of both sides. It stops when either side runs out, and returns the other's rest.
 */
export function alignWords<Word extends Placed>(
  gold: Word[],
  system: Word[],
  match: (gold: Word, system: Word) => void,
): [Word[], Word[]] {
  let g = 0;
  let s = 0;
  while (g < gold.length && s < system.length) {
    const [ours, theirs] = [gold[g], system[s]];
    if (!ours.multiword && !theirs.multiword) {
      if (ours.start === theirs.start && ours.end === theirs.end) match(gold[g++], system[s++]);
      else if (ours.start <= theirs.start) g++;
      else s++;
      continue;
    }
    if (!theirs.multiword && theirs.start < ours.start) s++;
    if (!ours.multiword && ours.start < theirs.start) g++;
    const [firstGold, firstSystem] = [g, s];
    let end = (ours.multiword ? ours : theirs).end;
    const within = (word?: Word): boolean =>
      word !== undefined && (word.multiword ? word.start < end : word.end <= end);
    while (within(gold[g]) || within(system[s])) {
      const word =
        g < gold.length && (s === system.length || gold[g].start <= system[s].start) ? gold[g++] : system[s++];
      if (word.multiword) end = Math.max(end, word.end);
    }
    alignForms(gold.slice(firstGold, g), system.slice(firstSystem, s), match);
  }
  return [gold.slice(g), system.slice(s)];
}
