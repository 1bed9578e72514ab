/** The cascade: a quick model scores every arc, and a careful one scores again where that is likely to pay. */

import { isWordShape } from "../../text/forms.ts";
import { nearUnspaced, type Spelled } from "../network/features.ts";
import { type Encoded, type Network, widened } from "../network/network.ts";
import { type Doubt, worthwhileRuns } from "./doubts.ts";
import type { Cascade } from "./file.ts";

function worthOf(spelled: Spelled, arc: number, distance: number, { worth, unspaced }: Cascade): number {
  const [token, isClause] = [arc >> 1, arc % 2 === 1];
  const { pieces, fade } = isClause || isWordShape(spelled.spellings[token].shape) ? worth.word : worth.mark;
  return pieces * Math.exp(-distance / fade) * (!isClause && nearUnspaced(spelled, token) ? unspaced : 1);
}

/** The doubt about an arc whose log odds are `margin` from the threshold's, if there is any. */
export function doubtAt(spelled: Spelled, arc: number, margin: number, cascade: Cascade): Doubt | undefined {
  const distance = Math.abs(margin);
  if (distance >= cascade.certainty) return undefined;
  const after = spelled.last[arc >> 1] + 1;
  return {
    arc,
    worth: distance < cascade.doubt ? worthOf(spelled, arc, distance, cascade) : 0,
    start: Math.max(after - cascade.context - 1, 0),
    end: Math.min(after + cascade.context, spelled.pieces.length),
  };
}

/** Changes the scores of the doubts that are worth it, and tells whether there were any. Only then is `careful` called. */
export async function rescore(
  { spelled, scores }: Encoded,
  doubts: Doubt[],
  careful: () => Promise<Network>,
  { context, shares }: Cascade,
): Promise<boolean> {
  const tokenAt = (d: number): number => doubts[d].arc >> 1;
  const pieceAt = (d: number): number => spelled.last[tokenAt(d)];
  const runs = worthwhileRuns(doubts);
  let done = 0;
  for (const [r, [opening, closing]] of runs.entries()) {
    const network = await careful();
    const longest = (network.manifest.window?.pieces ?? Infinity) - 2 * context;
    for (let start = opening, end = start; start <= closing; start = ++end) {
      while (end < closing && pieceAt(end + 1) - pieceAt(start) <= longest) end++;
      const [from, to] = widened(spelled, tokenAt(start), tokenAt(end) + 1, context);
      // The doubts that were left come almost free, wherever they have half the context.
      const limit = end < closing ? end : (runs[r + 1]?.[0] ?? doubts.length) - 1;
      let [first, last] = [start, end];
      while (first > done && pieceAt(start) - pieceAt(first - 1) <= context / 2) first--;
      while (last < limit && pieceAt(last + 1) - pieceAt(end) <= context / 2) last++;
      done = last + 1;
      const settled = doubts.slice(first, done);
      const tokens = settled.map(({ arc }) => (arc >> 1) - from);
      const again = await network.encodeWindow(spelled, from, to, false, tokens);
      for (const { arc } of settled) scores[arc] = shares[0] * scores[arc] + shares[1] * again.scores[arc - 2 * from];
    }
  }
  return runs.length > 0;
}
