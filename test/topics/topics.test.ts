import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { topics } from "../../src/topics/index.ts";
import { toBoundaries } from "../../src/topics/segments.ts";
import { lengthsOf, SUBJECTS } from "./samples.ts";

const METHODS = ["model", "texttiling", "c99", "texttiling-ar", "c99-ar", "embeddings"] as const;

test.each(Object.entries(SUBJECTS))("the default finds three plain subjects in %s", async (_, utterances) => {
  expect(lengthsOf(await topics(utterances))).toEqual([5, 5, 5]);
});

describe.each(METHODS)("%s", (method) => {
  test("finds three plain subjects when told their number", async () => {
    const utterances = method.endsWith("-ar") ? SUBJECTS.ar : SUBJECTS.en;
    expect(lengthsOf(await topics(utterances, { method, count: 3 }))).toEqual([5, 5, 5]);
  });

  test("gives no topic for no utterances, and one for one or for identical ones", async () => {
    for (const size of [0, 1, 2, 40]) {
      for (const text of ["the same words again", ""]) {
        expect(lengthsOf(await topics(Array(size).fill(text), { method }))).toEqual(size === 0 ? [] : [size]);
      }
    }
  });

  test("covers any lines once, with exact offsets", async () => {
    const lines = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom(...SUBJECTS.en, "")), {
      maxLength: 30,
    });
    const property = fc.asyncProperty(
      lines,
      fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }),
      async (all, count) => {
        const text = all.join("\n");
        const found = await topics(text, { from: "lines", method, count });
        for (const topic of found) expect(text.slice(topic.start, topic.end)).toBe(topic.text);
        expect(
          found
            .map((topic) => topic.text)
            .join("")
            .replace(/\s/g, ""),
        ).toBe(text.replace(/\s/g, ""));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test("finds twice as many topics when finer, and half as many when coarser", async () => {
    const utterances = [...SUBJECTS.en, ...SUBJECTS.ar];
    const countOf = async (granularity?) => (await topics(utterances, { method, granularity })).length;
    const found = await countOf();
    expect([await countOf("finer"), await countOf("coarser")]).toEqual([2 * found, Math.ceil(found / 2)]);
  });

  test("refining never moves a draft's borders", async () => {
    const lengths = lengthsOf(await topics(SUBJECTS.en, { method, refine: [2, 11, 2] }));
    expect(toBoundaries(lengths)).toEqual(expect.arrayContaining([2, 13]));
  });
});

test("refining restores a boundary that was merged away", async () => {
  expect(lengthsOf(await topics(SUBJECTS.en, { refine: [5, 10] }))).toEqual([5, 5, 5]);
});

test("a long text of short topics is split all along", async () => {
  const lengths = lengthsOf(await topics(Array(30).fill(SUBJECTS.en).flat()));
  expect(lengths.filter((length) => length === 5).length).toBeGreaterThan(80);
});

test("raw text is cut into sentences first, and offsets can count code points", async () => {
  const paragraphs = [0, 5, 10].map((first) => SUBJECTS.en.slice(first, first + 5).join(" "));
  paragraphs[0] = `🍞 ${paragraphs[0]}`;
  const text = paragraphs.join("\n\n");
  const found = await topics(text, { offsets: "codepoints" });
  expect(found.map(({ start, end }) => [...text].slice(start, end).join(""))).toEqual(paragraphs);
});

test("subtitles give times", async () => {
  const cues = SUBJECTS.en.map((text, at) => `${at + 1}\n00:00:${10 + at},000 --> 00:00:${10 + at},500\n${text}\n`);
  const found = await topics(cues.join("\n"), { from: "srt" });
  expect(found.map(({ startTime, endTime }) => [startTime, endTime])).toEqual([
    [10, 14.5],
    [15, 19.5],
    [20, 24.5],
  ]);
});

test.each([
  [{ refine: [3, 3] }, /add up to 6, but there are 15/],
  [{ refine: [5, 5, 5], count: 2 }, /draft has 3 segments/],
  [{ count: 2, granularity: "finer" as const }, /a count or a granularity/],
  [{ dialect: "Gulf" }, /is for the method "llm"/],
  [{ count: 0 }, /option count/],
  [{ method: "llm" as const }, /needs an endpoint/],
  [{ encoder: "folder" }, /is for the method "embeddings"/],
  [{ method: "embeddings" as const, encoder: "./no/such/folder" }, /no such folder/],
])("%j is refused", async (options, message) => {
  await expect(topics(SUBJECTS.en, options)).rejects.toThrow(message);
});
