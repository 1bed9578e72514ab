/** The cascade: a small network scores every arc, and each larger one scores again where that is likely to pay. */
import type { Encoded, Network } from "../network/network.ts";
import { type Sequence, withContext } from "../network/sequence.ts";
import { findDoubts, type OpenArcs } from "./doubts.ts";
import type { CascadeSettings } from "./file.ts";
import { type Doubt, worthwhileRuns } from "./runs.ts";

/** Tokens `from` to `to`, and the doubts that reading them settles. */
interface Rereading {
  from: number;
  to: number;
  settled: Doubt[];
}

/** The windows of at most `size` pieces that are worth reading. No doubt is settled by two. */
function* windowsFor(sequence: Sequence, doubts: Doubt[], size: number, context: number): Generator<Rereading> {
  const tokenAt = (d: number): number => doubts[d].arc >> 1;
  const pieceAt = (d: number): number => sequence.last[tokenAt(d)];
  const runs = worthwhileRuns(doubts);
  let done = 0;
  for (const [r, [opening, closing]] of runs.entries()) {
    for (let start = opening, end = start; start <= closing; start = ++end) {
      while (end < closing && pieceAt(end + 1) - pieceAt(start) <= size - 2 * context) end++;
      const [from, to] = withContext(sequence, tokenAt(start), tokenAt(end) + 1, context);
      // Nearby doubts that were not worth a window are settled too, if this one gives them half their context.
      const limit = end < closing ? end : (runs[r + 1]?.[0] ?? doubts.length) - 1;
      let [first, last] = [start, end];
      while (first > done && pieceAt(start) - pieceAt(first - 1) <= context / 2) first--;
      while (last < limit && pieceAt(last + 1) - pieceAt(end) <= context / 2) last++;
      done = last + 1;
      yield { from, to, settled: doubts.slice(first, done) };
    }
  }
}

/** The network of one stage. It is opened only when it is first given a window to read. */
export interface Reader<Opened = Pick<Network, "encodeWindow">> {
  /** The most pieces in a window. */
  size: number;
  open(): Promise<Opened>;
}

/** Changes `logits` where the stages' networks, in turn, are worth asking. */
export async function rescore(
  { sequence, logits }: Pick<Encoded, "sequence" | "logits">,
  open: OpenArcs,
  { stages, context }: CascadeSettings,
  readers: Reader[],
): Promise<void> {
  for (const [s, stage] of stages.entries()) {
    const doubts = findDoubts(sequence, open, stage, context);
    for (const { from, to, settled } of windowsFor(sequence, doubts, readers[s].size, context)) {
      const again = await (await readers[s].open()).encodeWindow(sequence, from, to, false);
      for (const { arc, shares } of settled)
        logits[arc] = shares[0] * logits[arc] + shares[1] * again.logits[arc - 2 * from];
    }
  }
}
