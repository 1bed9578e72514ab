import fc from "fast-check";
import { expect, test } from "vitest";
import { chunk } from "../../src/chunks/index.ts";
import { load } from "../../src/index.ts";
import { readWhole } from "../../src/prose/read.ts";
import { markedUp } from "../prose/arbitraries.ts";
import { SUBJECTS } from "../topics/samples.ts";

const small = await load("small", { threads: 1 });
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

test.each(["markdown", "html", "pdf"])(
  "in any %s, both texts of a chunk fit, and the plain ones hold all the prose",
  async (markup) => {
    const property = fc.asyncProperty(markedUp, fc.integer({ min: 10, max: 80 }), async (text, size) => {
      const found = await chunk(text, { size, markup, prefer: "paragraphs", model: small });
      let last = 0;
      for (const { text: own, plain = own, start, end } of found) {
        expect([own, start >= last, Math.max(own.length, plain.length) <= size]).toEqual([
          text.slice(start, end),
          true,
          true,
        ]);
        last = end;
      }
      const { prose } = await readWhole(text, { markup, newlines: "auto" });
      const repeats = prose.stretches.some(({ role }) => role === "header row");
      if (!repeats)
        expect(
          found
            .map(({ text, plain = text }) => plain)
            .join("")
            .replace(/\s/g, ""),
        ).toBe(prose.text.replace(/\s/g, ""));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  },
);

test.each([
  ["markdown", "| Tool | Use |\n|-|-|\n| make | Builds all the programs |\n| lint | Checks all the sources |"],
  ["html", "<table><tr><th>Tool<th>Use<tr><td>make<td>Builds all the programs<tr><td>lint<td>Checks all the sources"],
])("a table in %s is cut between rows, and repeats its header", async (markup, text) => {
  expect((await chunk(text, { size: 60, markup })).map(({ plain }) => plain)).toEqual([
    "Tool\tUse\nmake\tBuilds all the programs",
    "Tool\tUse\nlint\tChecks all the sources",
  ]);
});

test("small sections merge when asked, under the headings that they share", async () => {
  const text = `# Bread\n\n## Flour\n\nWhite.\n\n## Water\n\nWarm.\n\n# Cake\n\n${SUBJECTS.en.slice(0, 2).join(" ")}`;
  const headings = async (minSize) => (await chunk(text, { size: 130, minSize })).map((found) => found.headings);
  expect(await headings(0)).toEqual([["Bread", "Flour"], ["Bread", "Water"], ["Cake"]]);
  expect(await headings(30)).toEqual([["Bread"], ["Cake"]]);
});

test("a script or an address too large for a chunk is left out, and chunks know their page", async () => {
  const page = `<html><script>${"a();".repeat(99)}</script><p>See <a href="${"x".repeat(99)}">this</a> now.`;
  expect(textsOf(await chunk(page, { size: 30 }))).toEqual(["<p>See", "this</a> now."]);
  const pages = await chunk("It rained.\n\n1\n\fIt snowed.\n\n2\n\f", { size: 12 });
  expect(pages.map(({ text, page }) => [text, page])).toEqual([
    ["It rained.", 1],
    ["It snowed.", 2],
  ]);
});
