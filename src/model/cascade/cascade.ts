/** The cascade: a small network scores every arc, and a larger one scores again where that is likely to pay. */
import type { Excerpt } from "../../runtime/blocks.ts";
import { isWordShape } from "../../text/forms.ts";
import type { Encoded, Network } from "../network/network.ts";
import { nearUnspaced, type Sequence, withContext } from "../network/sequence.ts";
import { type Doubt, worthwhileRuns } from "./doubts.ts";
import type { CascadeSettings } from "./file.ts";

function worthOf(sequence: Sequence, arc: number, distance: number, { worth, unspaced }: CascadeSettings): number {
  const [token, isClause] = [arc >> 1, arc % 2 === 1];
  const { pieces, fade } = isClause || isWordShape(sequence.tokens[token].shape) ? worth.word : worth.mark;
  return pieces * Math.exp(-distance / fade) * (!isClause && nearUnspaced(sequence, token) ? unspaced : 1);
}

/** The arcs among an excerpt's own tokens whose logits are near the threshold's. */
export function findDoubts(
  { sequence, logits }: Encoded,
  { from, to, closes }: Excerpt,
  clauseAt: (token: number) => number,
  thresholdLogit: number,
  settings: CascadeSettings,
): Doubt[] {
  const doubts: Doubt[] = [];
  const consider = (arc: number, distance: number): void => {
    if (distance >= settings.certainty) return;
    const after = sequence.last[arc >> 1] + 1;
    doubts.push({
      arc,
      worth: distance < settings.doubt ? worthOf(sequence, arc, distance, settings) : 0,
      start: Math.max(after - settings.context - 1, 0),
      end: Math.min(after + settings.context, sequence.pieces.length),
    });
  };
  for (let t = from; t < to - Number(closes); t++) {
    consider(2 * t, Math.abs(logits[2 * t] - thresholdLogit));
    // The first network is surer of clauses than it should be.
    consider(2 * t + 1, Math.abs(clauseAt(t) - thresholdLogit) / 2);
  }
  return doubts;
}

/** Changes the logits of the doubts that are worth it, and tells whether there were any. Only then is `second` called. */
export async function rescore(
  { sequence, logits }: Encoded,
  doubts: Doubt[],
  second: () => Promise<Network>,
  { context, shares }: CascadeSettings,
): Promise<boolean> {
  const tokenAt = (d: number): number => doubts[d].arc >> 1;
  const pieceAt = (d: number): number => sequence.last[tokenAt(d)];
  const runs = worthwhileRuns(doubts);
  let done = 0;
  for (const [r, [opening, closing]] of runs.entries()) {
    const network = await second();
    const longest = (network.manifest.window?.pieces ?? Infinity) - 2 * context;
    for (let start = opening, end = start; start <= closing; start = ++end) {
      while (end < closing && pieceAt(end + 1) - pieceAt(start) <= longest) end++;
      const [from, to] = withContext(sequence, tokenAt(start), tokenAt(end) + 1, context);
      // Nearby doubts that were not worth a window are settled too, if this one gives them half their context.
      const limit = end < closing ? end : (runs[r + 1]?.[0] ?? doubts.length) - 1;
      let [first, last] = [start, end];
      while (first > done && pieceAt(start) - pieceAt(first - 1) <= context / 2) first--;
      while (last < limit && pieceAt(last + 1) - pieceAt(end) <= context / 2) last++;
      done = last + 1;
      const settled = doubts.slice(first, done);
      const tokens = settled.map(({ arc }) => (arc >> 1) - from);
      const again = await network.encodeWindow(sequence, from, to, false, tokens);
      for (const { arc } of settled) logits[arc] = shares[0] * logits[arc] + shares[1] * again.logits[arc - 2 * from];
    }
  }
  return runs.length > 0;
}
