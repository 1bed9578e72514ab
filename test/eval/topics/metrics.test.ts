import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  agreement,
  gapLabels,
  macroF1,
  pk,
  topicAccuracy,
  windowDiff,
  windowSize,
} from "../../../src/eval/topics/metrics.ts";
import { topicReport } from "../../../src/eval/topics/report.ts";
import { topicStats } from "../../../src/eval/topics/stats.ts";

const references = readFileSync(new URL("../../fixtures/topics/metrics.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("the window, Pk and WindowDiff equal segeval's and NLTK's", () => {
  for (const { gold, system, ...expected } of references) {
    expect(windowSize(gold)).toBe(expected.window);
    for (const value of expected.pk) expect(pk(gold, system)).toBeCloseTo(value, 9);
    for (const value of expected.windowDiff) expect(windowDiff(gold, system)).toBeCloseTo(value, 9);
  }
});

test("macro F1 and kappa equal scikit-learn's, and topic accuracy that of SciPy's best assignment", () => {
  for (const { gold, system, ...expected } of references) {
    const [a, b] = [gapLabels(gold), gapLabels(system)];
    expect(macroF1(a, b)).toBeCloseTo(expected.macroF1, 9);
    expect(agreement(a, b).kappa).toEqual(expected.kappa === null ? null : expect.closeTo(expected.kappa, 9));
    expect(topicAccuracy(gold, system)).toBeCloseTo(expected.topicAccuracy, 9);
  }
});

test("AC1 stays high where kappa collapses: the table 118, 5, 2, 0", () => {
  const a = [...Array(123).fill(true), false, false];
  const b = [...Array(118).fill(true), ...Array(5).fill(false), true, true];
  // Chance agreement is 0.945 for kappa, and 2 x 0.972 x 0.028 for AC1.
  expect(agreement(a, b)).toEqual({
    observed: 0.944,
    kappa: expect.closeTo(-0.0234, 4),
    ac1: expect.closeTo(0.9408, 4),
  });
});

test("texts shorter than the window are scored as one window", () => {
  expect([pk([1], [1]), pk([2], [2]), pk([2], [1, 1]), windowDiff([1, 1], [2])]).toEqual([0, 0, 1, 1]);
});

test("the trivial answers are no boundary, and even spacing at the whole set's mean length", () => {
  const report = topicReport([[4, 4, 4], [], [2, 6]], [[12], [], [8]]);
  expect(report.documents).toBe(2);
  expect(report.noBoundary).toEqual(report.system);
  // [4, 4, 4] is met exactly, and [4, 4] for [2, 6] is wrong in 4 of 6 windows.
  expect(report.evenSpacing).toMatchObject({
    segments: 5,
    pk: expect.closeTo(1 / 3, 9),
    topicAccuracy: (1 + 6 / 8) / 2,
  });
});

test("stats count tokens, utterances and segments", async () => {
  const stats = await topicStats([
    { utterances: [{ text: "one two." }, { text: "你好" }, { text: "x" }], segments: [2, 1] },
    { utterances: [{ text: "a b" }], segments: [1] },
  ]);
  expect(stats.tokensPerUtterance).toEqual({ total: 8, mean: 2, min: 1, max: 3 });
  expect(stats.segmentsPerDocument).toEqual({ total: 3, mean: 1.5, min: 1, max: 2 });
});
