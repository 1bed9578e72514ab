/** An adapter: a logistic regression that shifts the arc scores of one model towards a user's own convention. */

import type { Encoded } from "../network/network.ts";
import type { regress } from "./logistic.ts";

/** Log odds beyond this say no more, so that a few examples can overturn them. */
const SUREST = 7;

/** The words and shapes around the gap after token `t`. */
function cuesAt({ spelled: { spellings, gaps } }: Encoded, t: number): string[] {
  const [before, own, next] = [t - 1, t, t + 1].map((at) => spellings[at]?.letters.toLowerCase() ?? "");
  const [shape, nextShape] = [spellings[t].shape, spellings[t + 1]?.shape];
  return [
    "bias",
    `gap ${gaps[t]}`,
    `shapes ${shape} ${gaps[t]} ${nextShape}`,
    `token ${own}`,
    `token-gap ${own} ${gaps[t]}`,
    `token-shape ${own} ${nextShape}`,
    `token-initial ${own} ${next.slice(0, 1)}`,
    `shape-token ${spellings[t - 1]?.shape} ${own}`,
    `next ${next}`,
    `before ${before} ${own}`,
    `pair ${own} ${next}`,
  ];
}

/** What an adapter sees of the gap after token `t`: its log odds, its cues, and the encoder's vectors on both sides. */
export function evidenceAt(encoded: Encoded, t: number, odds: number): Parameters<typeof regress>[1] {
  const { spelled, vectors } = encoded;
  const width = vectors.length / (spelled.pieces.length + 2);
  const dense = new Float32Array(2 * width);
  [spelled.last[t], spelled.first[t + 1] ?? spelled.last[t]].forEach((piece, side) => {
    dense.set(vectors.subarray((piece + 1) * width, (piece + 2) * width), side * width);
  });
  return { prior: Math.max(-SUREST, Math.min(SUREST, odds)), cues: cuesAt(encoded, t), dense };
}
