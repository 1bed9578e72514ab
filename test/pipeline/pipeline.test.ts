import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { copySentence, documentOfWords } from "../../src/document/assemble.ts";
import { edgeWords, surfaceTokens } from "../../src/document/spacing.ts";
import { InputError, load, parse, segment } from "../../src/index.ts";
import { walk } from "../../src/tree/walk.ts";
import { anyText, graphemeEdges, inPieces } from "../text/arbitraries.ts";

const texts = (sentences) => sentences.map(({ text }) => text);
const spans = (sentences) =>
  sentences.map(({ text, start, end, score, newParagraph }) => ({ text, start, end, score, newParagraph }));
const PROSE =
  "The river rose in the night, and the road was closed. Nobody could reach the market. وصل المزارعون متأخرين. 他们只好回家。";
const LONG = `${PROSE} `.repeat(30);

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

const small = await load("small");

describe("on any Unicode", () => {
  test("sentences are trimmed slices, with only white space between them and no grapheme cut", async () => {
    await fc.assert(
      fc.asyncProperty(
        anyText(),
        fc.constantFrom({}, { threshold: 0.001 }, { variant: "full" }, { maxLength: 6 }),
        async (text, options) => {
          const edges = graphemeEdges(text);
          let last = 0;
          for (const { text: own, start, end } of await small.segment(text, options)) {
            expect(own).toBe(text.slice(start, end));
            expect(own).toBe(own.trim());
            expect(own).not.toBe("");
            expect(text.slice(last, start).trim()).toBe("");
            // A paragraph may open with a space that bears a combining mark, and trimming parts the two.
            if (last > 0 && !/[\n\r\u2028\u2029]/.test(text.slice(last, start)))
              expect([edges.has(last), edges.has(start)]).toEqual([true, true]);
            last = end;
          }
          expect(text.slice(last).trim()).toBe("");
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  test("a text has the same sentences alone, in a batch, and streamed in pieces of any size", async () => {
    const text = fc.tuple(anyText(), fc.constantFrom("", LONG), anyText()).map((parts) => parts.join(""));
    await fc.assert(
      fc.asyncProperty(
        text,
        anyText(),
        fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 }),
        async (text, other, sizes) => {
          const alone = await small.segment(text);
          const [, batched] = await Promise.all([small.segment(other), small.segment(text), small.segment(other)]);
          expect(batched).toEqual(alone);
          expect(await all(small.stream(inPieces(text, sizes)))).toEqual(alone);
        },
      ),
      { seed: 2, numRuns: 30 },
    );
  });

  test("parse has the sentences of segment, a tree for each, and spacing that rebuilds the text", async () => {
    await fc.assert(
      fc.asyncProperty(anyText(), fc.constantFrom("", "", "", LONG), async (start, rest) => {
        const text = start + rest;
        const { sentences } = await small.parse(text);
        expect(spans(sentences)).toEqual(await small.segment(text));
        for (const { words } of sentences) {
          expect(walk(words.map(({ head }) => head))).toEqual([words.length]);
          for (const { form, start, end, head, deprel } of words)
            expect([form, head === 0]).toEqual([text.slice(start, end), deprel === "root"]);
        }
        if (sentences.length > 0) expect(documentOfWords(sentences.map(copySentence)).text).toBe(text);
      }),
      { seed: 3, numRuns: 60 },
    );
  });

  test("code-point offsets index the text as Python would", async () => {
    await fc.assert(
      fc.asyncProperty(anyText(), async (text) => {
        const { sentences } = await small.parse(text, { offsets: "codepoints" });
        const slice = ({ start, end }) => [...text].slice(start, end).join("");
        for (const sentence of await small.segment(text, { offsets: "codepoints" }))
          expect(slice(sentence)).toBe(sentence.text);
        for (const sentence of sentences) {
          for (const token of surfaceTokens(sentence)) {
            const [{ start }, { end }] = edgeWords(sentence, token);
            expect(slice({ start, end })).toBe(token.form);
          }
        }
      }),
      { seed: 4, numRuns: 60 },
    );
  });
});

test("blank text has no sentences", async () => {
  expect(await segment(" \n\t")).toEqual([]);
  expect((await parse("")).sentences).toEqual([]);
});

test("the default splits three scripts at their full stops, and parse agrees", async () => {
  const expected = [
    "The river rose in the night, and the road was closed.",
    "Nobody could reach the market.",
    "وصل المزارعون متأخرين.",
    "他们只好回家。",
  ];
  expect(texts(await segment(PROSE))).toEqual(expected);
  expect(texts((await parse(PROSE)).sentences)).toEqual(expected);
});

test("clitics and contractions are words under a multiword token, and Chinese characters join into words", async () => {
  const words = async (text) => (await parse(text)).sentences[0].words.map(({ form }) => form);
  expect(await words("I don't know.")).toEqual(["I", "do", "n't", "know", "."]);
  expect(await words("قرأ الطالب كتابه.")).toEqual(["قرأ", "الطالب", "كتاب", "ه", "."]);
  expect(await words("学生喜欢音乐。")).toEqual(["学生", "喜欢", "音乐", "。"]);
  expect((await parse("I don't know.")).sentences[0].multiwords).toMatchObject([{ first: 2, last: 3, form: "don't" }]);
});

test("a blank line ends a sentence, a wrapped line does not, and the newline policy overrules both", async () => {
  const text = "We walked along the\nriver to the\n\nold mill.";
  expect(texts(await small.segment(text))).toEqual(["We walked along the\nriver to the", "old mill."]);
  expect(await small.segment(text, { newlines: "split" })).toHaveLength(3);
  expect(await small.segment(text, { newlines: "ignore" })).toHaveLength(1);
});

test("emoji that open a line belong to the sentence after them, and others to the one before", async () => {
  const lines = ["✅ The shop is open.", "🔥🔥 Prices are down!", "👉 اشترك الآن.", "We won. 🎉"];
  expect(texts(await segment(`${lines.join("\n")} See you soon.`))).toEqual([...lines, "See you soon."]);
});

test("Chinese commas end sentences only when asked", async () => {
  const text = "这座城市的人口增长很快，政府修建了三条地铁，居民的生活更加方便。";
  expect(await segment(text)).toHaveLength(1);
  expect((await segment(text, { commas: true })).length).toBeGreaterThan(1);
});

test("a lower threshold only adds boundaries", async () => {
  const ends = async (threshold) => (await small.segment(LONG, { threshold })).map(({ end }) => end);
  const [few, many] = [await ends(0.9), await ends(0.0005)];
  expect(many).toEqual(expect.arrayContaining(few));
  expect(many.length).toBeGreaterThan(few.length);
});

test("lengths are kept to, at the likeliest places", async () => {
  expect(texts(await small.segment(PROSE, { maxLength: 40 })).slice(0, 2)).toEqual([
    "The river rose in the night,",
    "and the road was closed.",
  ]);
  for (const { text } of await small.segment(LONG, { minLength: 60, maxLength: 150 })) {
    expect(text.length).toBeGreaterThanOrEqual(60);
    expect(text.length).toBeLessThanOrEqual(150);
  }
});

test("results do not depend on the number of threads", async () => {
  const [one, three] = await Promise.all([load("small", { threads: 1 }), load("small", { threads: 3 })]);
  expect(await three.parse(LONG.repeat(4))).toEqual(await one.parse(LONG.repeat(4)));
  await Promise.all([one.close(), three.close()]);
});

test("an aborted stream ends even while its source is silent", async () => {
  const controller = new AbortController();
  async function* source() {
    yield "One is done.\n\nTwo is";
    await new Promise(() => {});
  }
  const sentences = small.stream(source(), { signal: controller.signal });
  expect((await sentences.next()).value.text).toBe("One is done.");
  const next = sentences.next();
  controller.abort(new Error("enough"));
  await expect(next).rejects.toThrow("enough");
});

test("a presegmented line is refused as soon as it passes the limit, even if it never ends", async () => {
  function* endless() {
    yield "One line.\n";
    for (let chunks = 0; chunks < 100; chunks++) yield "word ".repeat(200);
    throw new Error("read too far");
  }
  await expect(all(small.streamTrees(endless(), { presegmented: true }))).rejects.toThrow(
    /the line at offset 10 has more than 50000 characters/,
  );
});

test("wrong arguments are refused by name", async () => {
  await expect(small.segment("a", { treshold: 0.5 })).rejects.toThrow(/treshold/);
  await expect(small.segment("a", { minLength: 9, maxLength: 3 })).rejects.toThrow(InputError);
  await expect(small.segment(Buffer.from("a"))).rejects.toThrow(/expected text/);
});
