import { expect, test } from "vitest";
import { load } from "../../src/index.ts";

const small = await load("small", { threads: 1 });
const texts = async (text, options?) =>
  (await small.segment(text, { markup: "none", ...options })).map(({ text }) => text);
const everywhere = { threshold: 1e-12 };

test.each([
  "[2]",
  "[3][4]",
  " [5, 6]",
  "[citation needed]",
  "[بحاجة لمصدر]",
  "¹²",
  "[^a]",
  "12,13",
  "4–7",
  "(3,4)",
  "<sup>[1]</sup>",
])("the mark %s stays with its sentence, and changes no score", async (mark) => {
  const [first, second] = ["The bridge opened in spring.", "It was widened later."];
  const found = await small.segment(`${first}${mark} ${second}${mark}`);
  expect(found.map(({ text }) => text)).toEqual([first + mark, second + mark]);
  expect(found[0].score).toBe((await small.segment(`${first} ${second}`))[0].score);
});

test.each([
  [["这座桥建于一九三一年。[2]", "战后桥面被加宽。［3］"], ""],
  [["[1] The court heard the case.", "[2] It found for the defendant."], " "],
  [['<prosody rate="0.85">It comes on Monday.</prosody> <break time="1s"/>', "<emphasis>Is that all?</emphasis>"], " "],
  [["<b>The shop is closed.</b>", "<i>We open on Tuesday.</i>"], ""],
  [
    [
      "[Read the guide first.](https://example.com/setup)",
      "**Then install it.**",
      "It prints `Done. Bye.`",
      "You can leave.",
    ],
    " ",
  ],
  [["We need", "• flour and", "• water", "- a pan", "- a lid"], "\n"],
  [["Status: open", "Priority: high", "Owner: nobody yet", "الحالة: مفتوحة"], "\n"],
  [["1. Why? A start . . . . . . 1", "2. Methods.......... iv"], "\n"],
])("%j are the sentences of their text", async (sentences, space) => {
  expect(await texts(sentences.join(space))).toEqual(sentences);
});

test("at any threshold, nothing is cut inside a tag, a link, code or a title, also where blocks meet", async () => {
  const units = ['<a href="a b. C">x</a>', "[Go. Now](a.b)", "`a. B`", "《快跑！小兔子》"];
  const found = await texts(`${units.join(" ")} and `.repeat(40), everywhere);
  expect(new Set(found)).toEqual(new Set([...units, "and"]));
});

test("with a short lookahead, a mark or a closing tag still stays with its sentence", async () => {
  const sentences = ["It opened in 1931.[2]", "<b>It was widened.</b>", "Trams cross it."];
  const found = [];
  for await (const { text } of small.stream([...sentences.join(" ")], { lookahead: 2 })) found.push(text);
  expect(found).toEqual(sentences);
});

test("capitals alone split as small letters do", async () => {
  const text = "good evening and welcome the storm hit the coast today thousands are without power";
  const scores = async (given) => (await small.segment(given, everywhere)).map(({ end, score }) => [end, score]);
  expect(await scores(text.toUpperCase())).toEqual(await scores(text));
});

test("with stopsOnly, a sentence can end only after a stop or with a line that has no comma there", async () => {
  const text = "قال: وصل القطار، وغادر الناس؛ ثم نام. We ran,\nthey sat\nΤι θες; Ναι";
  expect(await texts(text, { ...everywhere, stopsOnly: true })).toEqual([
    "قال: وصل القطار، وغادر الناس؛ ثم نام.",
    "We ran,\nthey sat",
    "Τι θες;",
    "Ναι",
  ]);
  await expect(small.segment("", { stopsOnly: true, commas: true })).rejects.toThrow(/opposite/);
});
