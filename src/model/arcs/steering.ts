/** What a reader or an option says of each gap, whatever the network does. */
import { firstIndex, type GapRule, MUST, MUST_NOT } from "../../prose/prose.ts";
import { ALWAYS } from "../../tree/flat.ts";

/** For tokens that end at these offsets, what the rules add to the logit of a boundary after each. */
export function shiftsOf(ends: number[], rules: GapRule[]): Float32Array {
  const shifts = new Float32Array(ends.length);
  for (const { start, end, shift } of rules) {
    for (let t = firstIndex(ends, (at) => at > start); ends[t] <= end; t++) shifts[t] = shift;
  }
  return shifts;
}

/** A forbidden boundary is this unlikely or more. A length limit can still force one, at the likeliest of them. */
const FORBIDDEN = -30;

export function shifted(logit: number, shift: number): number {
  if (shift === MUST) return ALWAYS;
  return shift === MUST_NOT ? FORBIDDEN + Math.min(logit, 0) : logit + shift;
}
