/** An adapter: a logistic regression that shifts the arc scores of one model towards a user's own convention. */

import type { Encoded } from "../network/network.ts";
import type { Evidence } from "./logistic.ts";

/** Logits are clipped to this, so that a few examples can overturn even a sure one. */
const LARGEST_LOGIT = 7;

/** The words and shapes around the gap after token `t`. */
function cuesAt({ sequence: { tokens, gaps } }: Encoded, t: number): string[] {
  const [before, own, next] = [t - 1, t, t + 1].map((at) => tokens[at]?.letters.toLowerCase() ?? "");
  const [shape, nextShape] = [tokens[t].shape, tokens[t + 1]?.shape];
  return [
    "bias",
    `gap ${gaps[t]}`,
    `shapes ${shape} ${gaps[t]} ${nextShape}`,
    `token ${own}`,
    `token-gap ${own} ${gaps[t]}`,
    `token-shape ${own} ${nextShape}`,
    `token-initial ${own} ${next.slice(0, 1)}`,
    `shape-token ${tokens[t - 1]?.shape} ${own}`,
    `next ${next}`,
    `before ${before} ${own}`,
    `pair ${own} ${next}`,
  ];
}

/** What an adapter sees of the gap after token `t`: its logit, its cues, and the encoder's vectors on both sides. */
export function evidenceAt(encoded: Encoded, t: number, logit: number): Evidence {
  const { sequence, vectors } = encoded;
  const width = vectors.length / (sequence.pieces.length + 2);
  const dense = new Float32Array(2 * width);
  [sequence.last[t], sequence.first[t + 1] ?? sequence.last[t]].forEach((piece, side) => {
    dense.set(vectors.subarray((piece + 1) * width, (piece + 2) * width), side * width);
  });
  return { prior: Math.max(-LARGEST_LOGIT, Math.min(LARGEST_LOGIT, logit)), cues: cuesAt(encoded, t), dense };
}
