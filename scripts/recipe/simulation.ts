/** Runs a cascade on stored logits, so that thousands of settings can be tried without a network. */
import { logit } from "../../src/model/adapter/logistic.ts";
import { type Reader, rescore } from "../../src/model/cascade/cascade.ts";
import type { CascadeSettings } from "../../src/model/cascade/file.ts";
import { WINDOW_COST } from "../../src/model/cascade/runs.ts";
import type { DevBlock } from "./development.ts";

const WINDOW = 224;

export type LogitsOf = (block: DevBlock) => Float32Array;

export interface Simulated {
  logitsOf: LogitsOf;
  /** The pieces that each stage read, as a share of the text's. */
  read: number[];
}

/** A window's logits are those of its whole block, so they have a little more context than in use. */
export async function simulate(blocks: DevBlock[], settings: CascadeSettings): Promise<Simulated> {
  const results = new Map<DevBlock, Float32Array>();
  const read = settings.stages.map(() => 0);
  const cut = logit(settings.threshold);
  let pieces = 0;
  for (const block of blocks) {
    const { sequence, excerpt } = block;
    const logits = block.logits[settings.first].slice();
    const readers = settings.stages.map(({ model }, s): Reader => {
      const encodeWindow = async (_: unknown, from: number, to: number) => {
        read[s] += sequence.last[to - 1] - sequence.first[from] + WINDOW_COST;
        return { vectors: new Float32Array(), logits: block.logits[model].subarray(2 * from, 2 * to) };
      };
      return { size: WINDOW, open: async () => ({ encodeWindow }) };
    });
    const distanceOf = (arc: number): number => (arc % 2 ? Infinity : Math.abs(logits[arc] - cut));
    const to = excerpt.to - Number(excerpt.closes);
    await rescore({ sequence, logits }, { from: excerpt.from, to, distanceOf }, settings, readers);
    results.set(block, logits);
    pieces += sequence.last[excerpt.to - 1] + 1 - sequence.first[excerpt.from];
  }
  return { logitsOf: (block) => results.get(block) as Float32Array, read: read.map((own) => own / pieces) };
}
