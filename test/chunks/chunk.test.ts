import fc from "fast-check";
import { expect, test } from "vitest";
import { chunk } from "../../src/chunks/index.ts";
import { looksLikeMarkdown } from "../../src/chunks/markdown.ts";
import { SUBJECTS } from "../topics/samples.ts";

const textsOf = (chunks: { text: string }[]) => chunks.map(({ text }) => text);
const subjects = [0, 5, 10].map((first) => SUBJECTS.en.slice(first, first + 5).join(" "));

test("on any text, chunks are exact slices within the limit, in order, and leave out only white space", async () => {
  const fragment = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: "grapheme" }),
    fc.constantFrom(
      ...Object.values(SUBJECTS).flat(),
      " ",
      "\n",
      "\r\n\r\n",
      "\n# ",
      "\n```\n",
      "\n|a|b|\n|-|-|\n",
      "\n- ",
      "x".repeat(300),
    ),
  );
  const measures = [(text: string) => text.length, (text: string) => Math.ceil(text.length / 3) + (text.length % 2)];
  const property = fc.asyncProperty(
    fc.array(fragment, { maxLength: 20, size: "max" }).map((all) => all.join("")),
    fc.integer({ min: 2, max: 150 }),
    fc.constantFrom(0, 0.5),
    fc.constantFrom(...measures),
    async (text, size, share, length) => {
      const overlap = Math.floor(size * share);
      let [start, end] = [-1, 0];
      for (const found of await chunk(text, { size, overlap, length })) {
        expect(text.slice(found.start, found.end)).toBe(found.text);
        expect(found.text.isWellFormed()).toBe(true);
        expect(length(found.text)).toBeLessThanOrEqual(size);
        expect(found.start > start && found.end > end).toBe(true);
        expect(text.slice(end, found.start).trim()).toBe("");
        expect(length(text.slice(found.start, end))).toBeLessThanOrEqual(overlap);
        ({ start, end } = found);
      }
      expect(text.slice(end).trim()).toBe("");
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test("cuts fall at changes of topic, though more would fit", async () => {
  expect(textsOf(await chunk(subjects.join(" "), { size: 400 }))).toEqual(subjects);
});

test("without topics, cuts fall at paragraphs, or else after the last sentence that fits", async () => {
  expect(textsOf(await chunk(subjects.join("\n\n"), { size: 400, prefer: "paragraphs" }))).toEqual(subjects);
  const [first] = await chunk(subjects.join(" "), { size: 400, prefer: "paragraphs" });
  expect(first.text).toBe(SUBJECTS.en.slice(0, 7).join(" "));
});

test("overlap repeats whole sentences", async () => {
  const [, second] = await chunk(subjects.join("\n\n"), { size: 400, overlap: 70 });
  expect(second.text).toBe(`${SUBJECTS.en[4]}\n\n${subjects[1]}`);
});

test("unpunctuated text is cut between words", async () => {
  const text = SUBJECTS.ar.join(" ");
  const texts = textsOf(await chunk(text, { size: 30 }));
  expect(texts.join(" ")).toBe(text);
  expect(Math.max(...texts.map(({ length }) => length))).toBeLessThanOrEqual(30);
});

test("a tokenizer or an asynchronous function can measure", async () => {
  const encode = (text: string) => text.split(" ");
  const texts = textsOf(await chunk(subjects[0], { size: 20, tokenizer: { encode } }));
  expect(texts[0]).toBe(SUBJECTS.en.slice(0, 2).join(" "));
  expect(textsOf(await chunk(subjects[0], { size: 20, length: async (text) => encode(text).length }))).toEqual(texts);
});

test("with code points, both offsets and sizes count them", async () => {
  expect(await chunk("😀😀😀\n\n😀😀", { size: 3, offsets: "codepoints" })).toMatchObject([
    { start: 0, end: 3 },
    { start: 5, end: 7 },
  ]);
});

const code = "```sh\n# not a heading. Really.\n\nmake all\n```";
const table = "| Tool | Use |\n|---|---|\n| make | Builds. Tests. |";
const manual = `---\ntitle: x\n---\n# Manual\n## Install\n\nUnpack the archive first.\n\n${code}\n\nTools\n-----\n\nSee the table.\n\n${table}\n\n# Index\nNothing.`;

test.each(["\n", "\r\n"])(
  "in Markdown with %j, code and tables stay whole, and chunks know their headings",
  async (newline) => {
    const found = await chunk(manual.replaceAll("\n", newline), { size: 60 });
    expect(found.map(({ text, headings }) => [text.replaceAll("\r", ""), headings])).toEqual([
      ["---\ntitle: x\n---", []],
      ["# Manual\n## Install\n\nUnpack the archive first.", ["Manual", "Install"]],
      [code, ["Manual", "Install"]],
      ["Tools\n-----\n\nSee the table.", ["Manual", "Tools"]],
      [table, ["Manual", "Tools"]],
      ["# Index\nNothing.", ["Index"]],
    ]);
  },
);

test("a code block that does not fit is cut between lines", async () => {
  expect(textsOf(await chunk(code, { size: 32 }))).toEqual(["```sh\n# not a heading. Really.", "make all\n```"]);
});

test("blank text gives no chunks, and limits that cannot be met are refused", async () => {
  expect(await chunk(" \n")).toEqual([]);
  await expect(chunk("a", { size: 5, overlap: 5 })).rejects.toThrow(/less than the size/);
  await expect(chunk("😀", { size: 1 })).rejects.toThrow(/too small/);
  await expect(chunk("a", { length: () => Number.NaN })).rejects.toThrow(/must return a number/);
});

test.each([
  ["two lines above a rule", "We met at noon.\nThen we left.\n---\nThe end."],
  ["a long line above a rule", `${subjects.join(" ")}\n---\nThe end.`],
  ["a long paragraph above equals signs", `${SUBJECTS.en.join("\n")}\n===\nThe end.`],
])("in Markdown, %s make no heading", async (_, text) => {
  expect((await chunk(text, { size: 200, markup: "markdown" })).flatMap(({ headings }) => headings)).toEqual([]);
});

test("a whole text on a heading's line is cut at sentences, and its chunks repeat only the start of it", async () => {
  for (const { text, headings } of await chunk(`# ${subjects.join(" ")}`, { size: 200, markup: "markdown" })) {
    expect(text).toMatch(/[.?!]$/);
    expect(headings).toEqual([`${subjects.join(" ").slice(0, 199)}…`]);
  }
});

test.each([
  [false, "We counted them.\n# of guests: 12\nAll came."],
  [false, "We counted them.\n\n# 12 was late\n\nAll came."],
  [false, "# of guests: 12\nAll came."],
  [false, "# Copyright 2020\n# All rights kept\n\nAll came."],
  [false, "She left.\n\n~~~\n\nHe came.\n\n~~~\n\nThey met."],
  [false, "She typed\n```\nand left."],
  [true, "\ufeff# Bread\r\n\r\nKnead it."],
  [true, "---\ntitle: x\n---\n# Bread\n\nKnead it."],
  [true, "# Bread\nKnead it.\n\n# Cake\nBake it."],
  [true, "# Bread\n## Dough\nKnead it."],
  [true, "Knead it.\n\n## Baking\n\nBake it."],
  [true, code],
  [true, table],
])("it is %s that %j looks like Markdown", (expected, text) => {
  expect(looksLikeMarkdown(text)).toBe(expected);
});
