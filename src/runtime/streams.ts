/** Streams whose items come in batches, since a promise for each would cost more than the work on it. */
import { pMapIterable } from "p-map";
import type { Call } from "./scheduler.ts";

const BATCHES_IN_FLIGHT = 64;

/** Maps the items of many batches at once, and gives the batches out in order. */
export function mapInOrder<Item, Result>(
  batches: AsyncIterable<Item[]>,
  map: (item: Item) => Promise<Result>,
): AsyncIterable<Result[]> {
  return pMapIterable(batches, (batch) => Promise.all(batch.map(map)), { concurrency: BATCHES_IN_FLIGHT });
}

/** Ends at once when the call is aborted, even while the source is silent, and marks the call as over when it ends. */
export async function* untilAborted<Item>(items: AsyncIterable<Item>, call: Call): AsyncGenerator<Item> {
  const { signal } = call;
  const iterator = items[Symbol.asyncIterator]();
  let interrupt: (reason: unknown) => void = () => {};
  const onAbort = (): void => interrupt(signal?.reason);
  signal?.addEventListener("abort", onAbort);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const next = await new Promise<IteratorResult<Item>>((resolve, reject) => {
        interrupt = reject;
        iterator.next().then(resolve, reject);
      });
      if (next.done) return;
      yield next.value;
    }
  } finally {
    call.over = true;
    signal?.removeEventListener("abort", onAbort);
    iterator.return?.().catch(() => {});
  }
}

export async function collect<Item>(batches: AsyncIterable<Item[]>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const batch of batches) for (const item of batch) all.push(item);
  return all;
}
