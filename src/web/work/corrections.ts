/**
 * The user's boundaries. They are kept with the text that they were made in, and found again in whatever it has become.
 * So an edit of the text never changes them, and taking the edit back brings back any that it hid.
 */
import { firstIndex } from "../../prose/prose.ts";
import { carry } from "./carry.ts";
import { type Reading, tokensOf } from "./reading.ts";

/** By place: true where a sentence must end, and false where none may. Each holds at any threshold. */
export type UserMarks = Map<number, boolean>;

/** Oldest first. There are several only after corrections in a text that was still being read. */
export type Corrections = { basis: Reading["basis"]; marks: UserMarks }[];

/** The marks in this reading, each at the end of a token. */
export function marksIn({ basis, proposals }: Reading, corrections: Corrections): UserMarks {
  const found: UserMarks = new Map();
  for (const made of corrections) {
    const places = carry(made.basis.characters, basis.characters, [...made.marks.keys()]);
    for (const [m, ends] of [...made.marks.values()].entries()) {
      const place = places[m];
      if (!place || place > basis.characters.length) continue;
      const tokens = tokensOf(proposals[firstIndex(proposals, ({ to }) => to >= place)]);
      found.set(tokens[firstIndex(tokens, ({ to }) => to >= place)].to, ends);
    }
  }
  return found;
}

export function withMark(corrections: Corrections, reading: Reading, place: number, ends: boolean): Corrections {
  const last = corrections.at(-1)?.basis;
  const basis = last?.characters === reading.basis.characters ? last : reading.basis;
  // The older marks may lie in what has not been read yet.
  if (!reading.isComplete) return [...corrections, { basis, marks: new Map([[place, ends]]) }];
  return [{ basis, marks: marksIn(reading, corrections).set(place, ends) }];
}
