import { PassThrough } from "node:stream";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FLUSH, load } from "../../src/index.ts";
import { blockSizes } from "../../src/runtime/blocks.ts";
import { BlockCutter } from "../../src/runtime/cutter.ts";
import { tokenize } from "../../src/text/tokens.ts";
import { anyText, inPieces } from "../text/arbitraries.ts";

const small = await load("small", { threads: 1 });
const liveCutter = (lookahead) => new BlockCutter(blockSizes({ newlines: "auto", full: false, lookahead }));

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

function opened(options) {
  const source = new PassThrough({ objectMode: true });
  const sentences = small.stream(source, options);
  return { source, next: async () => (await sentences.next()).value };
}

test.each([{}, { lookahead: 1 }])("with %j, a sentence comes out when its source falls idle", async (options) => {
  const { source, next } = opened({ idle: 10, ...options });
  source.write("Let me check. ");
  expect(await next()).toMatchObject({ text: "Let me check.", start: 0 });
  source.write("It is in stock. We can se");
  expect(await next()).toMatchObject({ text: "It is in stock.", start: 14 });
  source.write("nd it today.");
  expect(await next()).toMatchObject({ text: "We can send it today.", start: 30 });
  source.end();
  expect(await next()).toBeUndefined();
});

test("silence in the middle of a sentence does not end it", async () => {
  async function* slowly() {
    for (const piece of ["I asked Dr. ", "Lee about the ", "price, ", "and it is 3.", "5 dollars"]) {
      yield piece;
      await setTimeout(20);
    }
  }
  const found = await all(small.stream(slowly(), { idle: 1 }));
  expect(found.map(({ text }) => text)).toEqual(["I asked Dr. Lee about the price, and it is 3.5 dollars"]);
});

test("FLUSH gives out whatever is waiting, and offsets go on", async () => {
  const { source, next } = opened({ offsets: "codepoints" });
  for (const item of ["One 🍞 and ", FLUSH, FLUSH]) source.write(item);
  expect(await next()).toMatchObject({ text: "One 🍞 and", start: 0, end: 9 });
  source.end("two");
  expect(await next()).toMatchObject({ text: "two", start: 10, end: 13 });
});

test("a reader that stops early lets go of the source", async () => {
  let release: (value: boolean) => void;
  const released = new Promise((resolve) => (release = resolve));
  async function* source() {
    try {
      for (;;) yield "We left. It rained. ";
    } finally {
      release(true);
    }
  }
  for await (const _ of small.stream(source(), { lookahead: 1, idle: 100 })) break;
  expect(await released).toBe(true);
});

test("no text is lost or repeated, wherever silences end paragraphs", () => {
  fc.assert(
    fc.property(anyText(), fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }), (text, sizes) => {
      const cutter = liveCutter(2);
      const blocks = [];
      for (const piece of inPieces(text, sizes)) {
        blocks.push(...cutter.push(piece));
        const ends = cutter.waiting()?.ends ?? [];
        if (ends.length > 0 && piece.length % 2 === 0) blocks.push(...cutter.closeAt(ends[piece.length % ends.length]));
      }
      blocks.push(...cutter.end());
      expect(blocks.map(({ ownText }) => ownText).join("") + cutter.rest).toBe(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  [1, "We left early, as the rain had begun to fall on the town. ", 1, Infinity],
  [1, "we left early as the rain had begun ", 1, 6],
  [4, "我们很早就走了，因为已经开始下雨。", 4, Infinity],
  [12, "we left early, as the rain had begun. ", 12, 12],
])(
  "lookahead %i on %j keeps to its delays, and reads no token more than five times",
  (lookahead, sentence, atMarks, atWords) => {
    const text = sentence.repeat(40);
    const { starts, ends } = tokenize(text);
    const cutter = liveCutter(lookahead);
    let [read, own] = [0, 0];
    for (const [t, start] of starts.entries()) {
      // Token `t` has begun, so those before it are whole.
      for (const block of cutter.push(text.slice(start, starts[t + 1]))) {
        read += tokenize(block.excerpt.text).ends.length;
        for (const _ of block.ends) {
          const isMark = /\p{P}/u.test(text[ends[own] - 1]);
          expect(t - 1 - own++).toBeLessThanOrEqual(isMark ? atMarks : atWords);
        }
      }
    }
    expect(own).toBeGreaterThan(starts.length - 30);
    expect(read / own).toBeLessThan(5);
  },
);
