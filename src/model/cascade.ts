/** The cascade: a quick model scores every arc, and a careful one scores again those that it was unsure of. */
import * as z from "zod";
import type { Encoded, Network } from "./network.ts";
import { widened } from "./network.ts";

/** The file cascade.json. Its two models share a tokenizer. */
export const cascadeSchema = z.object({
  format: z.literal(1),
  quick: z.string(),
  careful: z.string(),
  /** An arc is unsure if its log odds are within this of the threshold's. */
  doubt: z.number().positive(),
  /** The pieces of context on each side of an unsure arc. */
  context: z.int().positive(),
  /** What each model's log odds count for in an unsure arc's. */
  shares: z.tuple([z.number(), z.number()]),
  threshold: z.number().gt(0).lt(1),
});
export type Cascade = z.output<typeof cascadeSchema>;

/** Changes the scores at `unsure`, which are indices into them in order. Arcs whose contexts meet share a window. */
export async function rescore(
  { spelled, scores }: Encoded,
  unsure: number[],
  careful: Network,
  { context, shares }: Cascade,
): Promise<void> {
  const longest = (careful.manifest.window?.pieces ?? Infinity) - 2 * context;
  const tokenAt = (i: number): number => unsure[i] >> 1;
  const pieceAt = (i: number): number => spelled.last[tokenAt(i)];
  for (let start = 0, end = 1, done = 0; start < unsure.length; start = end++) {
    while (
      end < unsure.length &&
      pieceAt(end) - pieceAt(end - 1) <= 2 * context + 4 &&
      pieceAt(end) - pieceAt(start) <= longest
    )
      end++;
    const [from, to] = widened(spelled, tokenAt(start), tokenAt(end - 1) + 1, context);
    const again = await careful.encodeWindow(spelled, from, to);
    // The arcs beside the unsure ones have been scored too, and count wherever they have half the context.
    const [first, last] = widened(spelled, tokenAt(start), tokenAt(end - 1) + 1, context / 2);
    const until = Math.min(last, end < unsure.length ? tokenAt(end) : last);
    for (let arc = 2 * Math.max(first, done); arc < 2 * until; arc++) {
      scores[arc] = shares[0] * scores[arc] + shares[1] * again.scores[arc - 2 * from];
    }
    done = until;
  }
}
