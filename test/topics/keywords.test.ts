import { expect, test } from "vitest";
import { keywordsOf } from "../../src/topics/keywords.ts";
import { SUBJECTS } from "./samples.ts";

const keywords = (texts, lengths) =>
  keywordsOf(
    texts.map((text) => ({ text })),
    lengths,
  );

test.each([
  ["en", ["dough", "planet", "striker"]],
  ["ar", ["دقيق", "مدار", "المباراة"]],
  ["zh", ["酵母", "木星", "比赛"]],
])("each subject in %s is named by words of its own", (language, words) => {
  expect(keywords(SUBJECTS[language], [5, 5, 5])).toEqual(words.map((word) => expect.arrayContaining([word])));
});

test("a word that a neighbour uses as much is no keyword, however common", () => {
  const texts = ["Remote remote remote battery", "Remote remote remote button"];
  expect(keywords(texts, [1, 1])).toEqual([["battery"], ["button"]]);
});

test("forms of one word count together, and fillers and numbers not at all", () => {
  expect(keywords(["Yeah, um, 2024 2024 2024 budgets, the budget, a budget and kettles"], [1])).toEqual([
    ["budget", "kettles"],
  ]);
});
