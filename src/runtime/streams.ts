import { InputError } from "../errors.ts";
import type { TextSource } from "../pipeline/model.ts";
import type { Block, Cutter } from "./blocks.ts";
import type { Call } from "./scheduler.ts";

/** A long string is tokenised in slices of this length, so that the event loop is never held for long. */
const SLICE = 16_384;

function describe(value: unknown): string {
  if (ArrayBuffer.isView(value)) return 'bytes: decode them first, as with toString() or stream.setEncoding("utf8")';
  if (Array.isArray(value)) return "an array: give each text a call of its own";
  return value === null ? "null" : typeof value;
}

export async function* blocksOf(source: TextSource, cutter: Cutter): AsyncGenerator<Block> {
  for await (const chunk of typeof source === "string" ? [source] : source) {
    if (typeof chunk !== "string") {
      throw new InputError(`expected text, but got ${describe(chunk)}`);
    }
    for (let at = 0; at < chunk.length; at += SLICE)
      for (const block of cutter.push(chunk.slice(at, at + SLICE))) yield block;
  }
  for (const block of cutter.end()) yield block;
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
