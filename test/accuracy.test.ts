import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { documentOfTexts, sentencesOfParagraphs } from "../src/document/assemble.ts";
import { evaluateSegmenters } from "../src/eval/evaluate.ts";
import { load } from "../src/index.ts";

const passagesOf = (name) =>
  readFileSync(`test/fixtures/accuracy/${name}.lines`, "utf8")
    .trim()
    .split(/\r?\n\r?\n/)
    .map((passage) => documentOfTexts(sentencesOfParagraphs([passage.split(/\r?\n/)])));

/** The least boundary F1 with punctuation and without it: a few points under what the bundled weights score. */
const FLOORS = [
  ["default", "flat", { arabic: [93, 84], english: [96, 91], chinese: [96, 77], others: [95, 94] }],
  ["small", "flat", { arabic: [93, 79], english: [96, 83], chinese: [96, 58], others: [94, 90] }],
  ["medium", "flat", { arabic: [91, 79], english: [96, 93], chinese: [96, 80], others: [94, 93] }],
  ["base", "flat", { arabic: [93, 84], english: [94, 91], chinese: [96, 76], others: [95, 94] }],
  ["default", "full", { arabic: [93, 72], english: [94, 90], chinese: [96, 71], others: [95, 91] }],
  ["small", "full", { arabic: [89, 74], english: [93, 73], chinese: [95, 55], others: [93, 78] }],
];

test.each(FLOORS)("%s finds most boundaries in the %s tree", async (name, variant, floors) => {
  const model = await load(name, { threads: 1 });
  const options = variant === "full" ? { variant } : {};
  const segmenter = async (text) => (await model.segment(text, options)).map(({ end }) => end);
  for (const [language, least] of Object.entries(floors)) {
    const results = await evaluateSegmenters(passagesOf(language), { segmenter }, { conditions: ["np", "nopnx-np"] });
    for (const [c, { condition, f1 }] of results.entries())
      expect.soft(f1, `${language}, ${condition}`).toBeGreaterThanOrEqual(least[c]);
  }
  await model.close();
});
