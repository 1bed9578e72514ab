import { setImmediate } from "node:timers/promises";

const LONGEST_TURN_MS = 10;

/** `map` for slow work. It pauses now and then, so that the thread serves its other callers and hears of an abort. */
export async function mapWithPauses<Item, Result>(
  items: Item[],
  map: (item: Item, at: number) => Result,
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  let resumed = performance.now();
  for (const [at, item] of items.entries()) {
    results.push(map(item, at));
    if (performance.now() - resumed < LONGEST_TURN_MS) continue;
    await setImmediate();
    signal?.throwIfAborted();
    resumed = performance.now();
  }
  return results;
}
