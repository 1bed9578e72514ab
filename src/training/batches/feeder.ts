/** Builds a run's batches in worker threads, ahead of the trainer. */
import type { Manifest } from "../../model/folder/manifest.ts";
import { unwrap } from "../../runtime/threads/outcome.ts";
import { startPool } from "../../runtime/threads/pool.ts";
import type { Plan } from "../options.ts";
import { BATCHES_A_ROUND } from "./sampler.ts";

export interface FeederData {
  plan: Plan;
  manifest: Manifest;
  tokenizer: object;
}

const WORKER = new URL("../../../dist/training/batches/worker.js", import.meta.url).href;
/** Each thread holds all the corpora. */
const LARGE_HEAP = { maxOldGenerationSizeMb: 16_000, maxYoungGenerationSizeMb: 192 };

/** The development frames, then the batches from step `from` up to `steps`. */
export async function* feed(data: FeederData, from: number, steps: number): AsyncGenerator<Uint8Array> {
  if (steps === 0 && !data.plan.sweep) return;
  const { feeders } = data.plan;
  const pool = startPool({ module: WORKER, data }, feeders, LARGE_HEAP);
  const build = async (round: number | "dev"): Promise<Uint8Array[]> => unwrap(await pool.run(round));
  try {
    if (data.plan.sweep) return yield* [...(await build("dev")), ...(await build(0))];
    const ahead: Promise<Uint8Array[]>[] = [build("dev")];
    for (let round = Math.floor(from / BATCHES_A_ROUND); ahead.length > 0; ) {
      for (; ahead.length <= 2 * feeders && round * BATCHES_A_ROUND < steps; round++) {
        const first = round * BATCHES_A_ROUND;
        ahead.push(build(round).then((batches) => batches.slice(Math.max(from - first, 0), steps - first)));
        ahead.at(-1)?.catch(() => {});
      }
      yield* await (ahead.shift() as Promise<Uint8Array[]>);
    }
  } finally {
    await pool.destroy();
  }
}
