import { setImmediate } from "node:timers/promises";

/** In characters. */
const BATCH_SIZE = 32_768;

/** Gathers the items that are ready into batches: large ones from a fast source, and prompt ones from a slow. */
export async function* readyBatches<Item>(
  source: AsyncIterable<Item>,
  sizeOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  const iterator = source[Symbol.asyncIterator]();
  let next = iterator.next();
  try {
    for (let first = await next; !first.done; first = await next) {
      const idle = setImmediate(undefined);
      const batch: Item[] = [];
      let size = 0;
      for (let ready: IteratorResult<Item> | undefined = first; ready && !ready.done; ) {
        batch.push(ready.value);
        size += sizeOf(ready.value);
        next = iterator.next();
        // A failure is thrown above, once the items before it have gone out.
        const settled = next.catch(() => undefined);
        ready = size < BATCH_SIZE ? await Promise.race([settled, idle]) : undefined;
      }
      yield batch;
    }
  } finally {
    iterator.return?.().catch(() => {});
  }
}
