import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { detectMarkup, markupOfFile } from "../../src/prose/detect.ts";
import { readWhole } from "../../src/prose/read.ts";
import { inPieces } from "../text/arbitraries.ts";
import { markedUp } from "./arbitraries.ts";

const small = await load("small", { threads: 1 });
const plains = async (text, options?) => (await small.segment(text, options)).map(({ text, plain }) => plain ?? text);
const proseOf = async (text, markup) => (await readWhole(text, { markup, newlines: "auto" })).prose.text.trimEnd();
const letters = (text) => text.replace(/\s/g, "");

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

describe.each(["auto", "none", "markdown", "html", "pdf"])("on any text with markup %s", (markup) => {
  test("sentences are slices in order that hold all the prose, alone, in a batch or streamed", async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
    const property = fc.asyncProperty(
      markedUp,
      sizes,
      fc.constantFrom(undefined, 9),
      async (text, sizes, maxLength) => {
        const options = { markup, maxLength };
        const [found, streamed] = await Promise.all([
          small.segment(text, options),
          all(small.stream(inPieces(text, sizes), options)),
        ]);
        expect(await small.segment(text, options)).toEqual(found);
        expect(streamed).toEqual(found);
        let last = 0;
        for (const { text: own, start, end } of found) {
          expect([own, start >= last]).toEqual([text.slice(start, end).trim(), true]);
          last = end;
        }
        expect(letters(found.map(({ text, plain }) => plain ?? text).join(""))).toBe(
          letters(await proseOf(text, markup)),
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("parse has the same sentences, with the words of their plain text, and code points count in the source", async () => {
    const property = fc.asyncProperty(markedUp, async (text) => {
      const options = { markup, offsets: "codepoints" };
      const { sentences } = await small.parse(text, options);
      expect(sentences).toMatchObject(await small.segment(text, options));
      for (const { text: own, plain = own, start, end, words } of sentences) {
        expect([...text].slice(start, end).join("")).toBe(own);
        expect(words.every((word) => start <= word.start && word.start < word.end && word.end <= end)).toBe(true);
        expect(letters(plain).startsWith(letters(words[0].form).slice(0, 1))).toBe(true);
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 20 });
  });
});

const GUIDE = `---
title: Bread

tags: food
---
# 1. Bread, *at last*

Knead **the dough.** Let it rise.[^1] Read [the guide. It helps](https://example.com/a.b)
first &amp; run \`make. Now\` twice.

- Flour
  1. White
- [x] Water

> It was the best loaf that anyone in the
> village had ever seen. We ate it.

\`\`\`sh
# Mix. Then wait.

  bake --hot
\`\`\`

Baking
------

| Step | Time |
|---|---|
| Rest | One hour |

[guide]: https://example.com
`;

describe("Markdown", () => {
  test.each(["\n", "\r\n"])(
    "with %j, blocks are units, links and code stay whole, and marks stay in the text",
    async (newline) => {
      const found = await small.segment(`\ufeff${GUIDE.replaceAll("\n", newline)}`);
      expect(found.map(({ text, plain }) => [text.replaceAll("\r", ""), plain ?? text])).toEqual([
        ["---\ntitle: Bread\n\ntags: food\n---", "title: Bread\n\ntags: food"],
        ["# 1. Bread, *at last*", "1. Bread, at last"],
        ["Knead **the dough.**", "Knead the dough."],
        ["Let it rise.[^1]", "Let it rise.[^1]"],
        [
          "Read [the guide. It helps](https://example.com/a.b)\nfirst &amp; run `make. Now` twice.",
          "Read the guide. It helps first & run make. Now twice.",
        ],
        ["- Flour", "Flour"],
        ["1. White", "White"],
        ["- [x] Water", "Water"],
        [
          "> It was the best loaf that anyone in the\n> village had ever seen.",
          "It was the best loaf that anyone in the village had ever seen.",
        ],
        ["We ate it.", "We ate it."],
        ["```sh\n# Mix. Then wait.\n\n  bake --hot\n```", "# Mix. Then wait.\n\n  bake --hot"],
        ["Baking\n------", "Baking"],
        ["| Step |", "Step"],
        ["Time |\n|---|---|", "Time"],
        ["| Rest |", "Rest"],
        ["One hour |", "One hour"],
      ]);
      expect([found[0].headings, found.at(-1).headings]).toEqual([undefined, ["1. Bread, at last", "Baking"]]);
      expect(found.slice(2, 6).map(({ newParagraph }) => newParagraph)).toEqual([true, false, false, true]);
    },
  );

  test.each([
    ["It opened.[3][4] See cells[i][j] and [sic].", "It opened.[3][4] See cells[i][j] and [sic]."],
    ["It opened.[[2]](#note) See [this][ref] and <https://a.b>.", "It opened.[2] See this and https://a.b."],
    ["A List<String> is \\*not\\* <b>bold</b>.<!-- hush -->", "A List<String> is *not* bold."],
    ["[^1]: Ibid.", "[^1]: Ibid."],
    ["Thanks\n-- \nAda", "Thanks\n\nAda"],
    ["<div>\n<script>\nlet a;\n</script>Shown\n</div>\n\n<!--\n\nhidden\n\n-->\n\nEnd", "Shown\n\nEnd"],
    ["| a | b | \n|---|---| \n| 1 | 2 | ", "a\tb\n1\t2"],
    ["a | b | c\n-|-|-\n1 | | 3", "a\tb\tc\n1\t\t3"],
  ])("%j reads as %j", async (text, prose) => {
    expect(await proseOf(text, "markdown")).toBe(prose);
  });

  test("a stream gives a paragraph's sentences once the next has begun", async () => {
    async function* source() {
      yield "# Title\n\nOne is **done**.\n\nT";
      await new Promise(() => {});
    }
    const sentences = small.stream(source());
    expect([(await sentences.next()).value.plain, (await sentences.next()).value.plain]).toEqual([
      "Title",
      "One is done.",
    ]);
  });

  test("a word's offsets are those of its source", async () => {
    const text = "# T\n\nFish &amp; **chips** sell.";
    const { words } = (await small.parse(text)).sentences[1];
    expect(words.slice(1, 3).map(({ form, start, end }) => [form, text.slice(start, end)])).toEqual([
      ["&", "&amp;"],
      ["chips", "chips"],
    ]);
  });
});

describe("HTML", () => {
  test("only what a browser shows is read, and inline tags stay in their sentences", async () => {
    const page = `<!DOCTYPE html><title>Tab</title><style>p { color: red }</style><script>say("<p>Hi. Bye.")</script>
      <h1>Bridges</h1 ><p>It opened in 1931.<sup><a href="#n">2</a></sup> <b>It was
      widened.</b> Fish &amp; chips<p hidden>No.</p><ul><li>One<li><a href=x>Stop. Go.</a></ul>
      <pre>a.b();\r\n\r\n  c();</pre><table><tr><th>Key<th>Value<tr><td>Size<td><p>Large</table>`;
    const found = await small.segment(page);
    expect(found.map(({ plain }) => plain)).toEqual([
      ...["Bridges", "It opened in 1931.2", "It was widened.", "Fish & chips", "One", "Stop. Go."],
      ...["a.b();\n\n  c();", "Key", "Value", "Size", "Large"],
    ]);
    expect(found[2]).toMatchObject({ text: "<b>It was\n      widened.</b>", headings: ["Bridges"] });
  });

  test.each([
    ["<p>One<b>word</i> and <a href=x>more</p><p>Next <", "Oneword and more\n\nNext <"],
    ["<p>我们走\n吧。<br>好<br><br>的", "我们走吧。\n好\n\n的"],
    [`${"<div>".repeat(2000)}Deep.`, "Deep."],
  ])("broken markup is read as browsers read it, case %#", async (text, prose) => {
    expect(await proseOf(text, "html")).toBe(prose);
  });
});

test.each([
  ["html", `<p>\n${"<div>".repeat(100_000)}`, /line 2: HTML elements are nested more than 5000 deep/],
  ["markdown", `One.\n\n${"> ".repeat(100_000)}Two.`, /line 3: Markdown is nested more than 100 deep/],
  ["markdown", "*a [".repeat(100_000), /line 1: a Markdown paragraph has more than 10000 marks/],
])("%s past a limit is refused, case %#", async (markup, text, message) => {
  await expect(small.segment(text, { markup })).rejects.toThrow(message);
});

describe("PDF text", () => {
  const page = (number, body) => `Annual Report ${2020}\n\n${body}\n\nPage ${number} of 3\n\f`;
  const REPORT = [
    page(
      1,
      "Contents\n\n1. Why? A start . . . . . . . 1\n2. Roads . . . . . . . . . . . 2\n\nThe committee agreed that the old foot-\nbridge should be mended before the floods\n\ncome. The long-term plan was sent to the",
    ),
    page(2, "Mayor in March. She wants a better long-\nterm plan for all of the roads in town."),
    page(3, "Nobody objected."),
  ].join("");

  test("sentences run over pages and stray blank lines, without margins or hyphens", async () => {
    expect((await small.segment(REPORT)).map(({ text, plain, page }) => [plain ?? text, page])).toEqual([
      ["Contents", 1],
      ["1. Why? A start . . . . . . . 1", 1],
      ["2. Roads . . . . . . . . . . . 2", 1],
      ["The committee agreed that the old footbridge should be mended before the floods come.", 1],
      ["The long-term plan was sent to the Mayor in March.", 1],
      ["She wants a better long-term plan for all of the roads in town.", 2],
      ["Nobody objected.", 3],
    ]);
  });

  test("a chapter's number, or a line of the body that two pages share, is no margin", async () => {
    const pages = ["Rain fell.", "Snow fell."].map(
      (line, p) => `Chapter ${p + 1}\n\n${line}\nThe end.\n\n${p + 7}\n\f`,
    );
    expect(await plains(pages.join(""))).toEqual([
      "Chapter 1",
      "Rain fell.",
      "The end.",
      "Chapter 2",
      "Snow fell.",
      "The end.",
    ]);
  });
});

test.each([
  ["none", "We counted them.\n# of guests: 12\nAll came."],
  ["none", "We counted them.\n\n# 12 was late\n\nAll came."],
  ["none", "# of guests: 12\nAll came."],
  ["none", "# Copyright 2020\n# All rights kept\n\nAll came."],
  ["none", "She left.\n\n~~~\n\nHe came.\n\n~~~\n\nThey met."],
  ["none", "She typed\n```\nand left."],
  ["none", "Keep it\n> 5 and < 9."],
  ["none", "<speak><p>One.</p><p>Two.</p></speak>"],
  ["markdown", "\ufeff# Bread\r\n\r\nKnead it."],
  ["markdown", "---\ntitle: x\n---\n# Bread\n\nKnead it."],
  ["markdown", "# Bread\nKnead it.\n\n# Cake\nBake it."],
  ["markdown", "# Bread\n## Dough\nKnead it."],
  ["markdown", "Knead it.\n\n## Baking\n\nBake it."],
  ["markdown", "```sh\nmake\n```"],
  ["markdown", "| a | b |\n|---|---|"],
  ["markdown", "She wrote:\n> Come at\n> noon."],
  ["html", '<?xml version="1.0"?>\n<!-- a -->\n<!DOCTYPE HTML>'],
  ["html", "<div><script>a()</script>Hello</div>"],
  ["pdf", "One.\n\fTwo."],
])("auto finds %s in %j", (markup, text) => {
  expect(detectMarkup(text)).toBe(markup);
});

test("a file's extension names its markup, unless one was asked for", () => {
  const found = [markupOfFile("a.HTM"), markupOfFile("a.md.gz"), markupOfFile("a.txt"), markupOfFile("a.md", "none")];
  expect(found).toEqual(["html", "markdown", "auto", "none"]);
});
