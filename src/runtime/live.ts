/** Sources that are read while they are still being written, such as a recogniser's words or a language model's. */

/** An item of a source that ends the sentence in progress, so that all the text so far comes out. */
export const FLUSH: unique symbol = Symbol.for("fasila.flush");

export type LiveSource = AsyncIterable<string | typeof FLUSH> | Iterable<string | typeof FLUSH>;

async function* itemsOf<Item>(source: AsyncIterable<Item> | Iterable<Item>): AsyncGenerator<Item> {
  yield* source;
}

/** A read may still be waiting on a silent source, so its end is not waited for. */
const release = (items: AsyncIterator<unknown>): void => void items.return?.().catch(() => {});

/** Without the second halves of surrogate pairs, each code point has one unit. */
const SECOND_HALVES = /[\udc00-\udfff]/g;

/**
 * The parts of a source between flushes, each with the length of those `before` it, as `offsets` count.
 * Each must be read to its end before the next is asked for.
 */
export function* betweenFlushes(
  source: LiveSource,
  offsets?: string,
): Generator<{ part: AsyncIterable<string>; before: number }> {
  const items = itemsOf(typeof source === "string" ? [source] : source);
  let [length, ended] = [0, false];
  async function* part(): AsyncGenerator<string> {
    for (let next = await items.next(); !next.done; next = await items.next()) {
      if (next.value === FLUSH) return;
      yield next.value;
      length += (offsets === "codepoints" ? next.value.replace(SECOND_HALVES, "") : next.value).length;
    }
    ended = true;
  }
  try {
    while (!ended) yield { part: part(), before: length };
  } finally {
    release(items);
  }
}

export const SILENCE = Symbol("silence");

/** A source's items, and one `SILENCE` whenever the next takes more than this many milliseconds to come. */
export async function* withSilences<Item>(
  source: AsyncIterable<Item>,
  idle: number,
): AsyncGenerator<Item | typeof SILENCE> {
  const items = source[Symbol.asyncIterator]();
  try {
    for (;;) {
      const coming = items.next();
      let timer: ReturnType<typeof setTimeout>;
      const silence = new Promise<typeof SILENCE>((resolve) => {
        timer = setTimeout(resolve, idle, SILENCE);
      });
      if ((await Promise.race([coming, silence]).finally(() => clearTimeout(timer))) === SILENCE) yield SILENCE;
      const next = await coming;
      if (next.done) return;
      yield next.value;
    }
  } finally {
    release(items);
  }
}
