/** An adapter: a logistic regression that shifts the arc scores of one model towards a user's own convention. */
import * as z from "zod";
import type { Encoded } from "./network.ts";

export const ADAPTER_FORMAT = 1;

export const adapterSchema = z.object({
  format: z.literal(ADAPTER_FORMAT),
  /** The name and the weights' hash of the model that it was fitted to. */
  model: z.string(),
  weights: z.string(),
  /** What the model's own log odds count for. */
  scale: z.number(),
  /** The weights of the features of `cuesAt`. */
  cues: z.record(z.string(), z.number()),
  /** The weights of `vectorsAt`. */
  dense: z.array(z.number()),
});
export type Adapter = z.output<typeof adapterSchema>;

/** Log odds beyond this say no more, so that a few examples can overturn them. */
export const SUREST = 7;
export const bounded = (odds: number): number => Math.max(-SUREST, Math.min(SUREST, odds));

/** The words and shapes around the gap after token `t`. */
export function cuesAt({ spelled: { spellings, gaps } }: Encoded, t: number): string[] {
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

/** The encoder's vectors on the two sides of the gap after token `t`. */
export function vectorsAt({ spelled, vectors }: Encoded, t: number): [Float32Array, Float32Array] {
  const width = vectors.length / (spelled.pieces.length + 2);
  const row = (piece: number): Float32Array => vectors.subarray((piece + 1) * width, (piece + 2) * width);
  return [row(spelled.last[t]), row(spelled.first[t + 1] ?? spelled.last[t])];
}

export function adapted(adapter: Adapter, odds: number, cues: string[], sides: Float32Array[]): number {
  let sum = adapter.scale * bounded(odds);
  for (const cue of cues) sum += adapter.cues[cue] ?? 0;
  let at = 0;
  for (const side of sides) for (let i = 0; i < side.length; i++) sum += adapter.dense[at++] * side[i];
  return sum;
}
