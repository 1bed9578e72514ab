import fc from "fast-check";
import { expect, test } from "vitest";
import type { Document } from "../../../src/document/document.ts";
import { onGenre, trialsOf } from "../../../src/study/plan/design.ts";
import { prepareSplits, wordsIn } from "../../../src/study/plan/splits.ts";
import { nestedSubset } from "../../../src/study/plan/subsets.ts";
import { differenceOf, scoreSeeds } from "../../../src/study/results/scoring.ts";
import { documentOf, paragraphsOf, places } from "../corpus.ts";

const documentsOf = (prefix: string, count: number): Document[] =>
  places(prefix, count).map((name, n) => documentOf(paragraphsOf(name), n % 4 ? "news" : "tales", name));
const textsOf = (documents: Document[]): string[] =>
  documents.flatMap(({ sentences }) => sentences.map(({ text }) => text));
const prepare = (train: Document[], dev: Document[], test: Document[], options = {}) =>
  prepareSplits(
    {
      train: { name: "train", documents: train },
      dev: { name: "dev", documents: dev },
      test: { name: "test", documents: test },
    },
    options,
  );

test("subsets are nested, and hold their share of each genre to within a sentence", () => {
  const documents = documentsOf("A", 20);
  const share = fc.integer({ min: 1, max: 99 });
  fc.assert(
    fc.property(share, share, fc.nat(), (one, other, seed) => {
      const [small, large] = [Math.min(one, other), Math.max(one, other)].map((own) =>
        nestedSubset(documents, own, seed),
      );
      expect(textsOf(large)).toEqual(expect.arrayContaining(textsOf(small)));
      for (const genre of ["news", "tales"]) {
        const [part, whole] = [small, documents].map((own) =>
          wordsIn(own.filter((document) => document.genre === genre)),
        );
        const excess = part - (Math.min(one, other) * whole) / 100;
        expect(excess > -1e-9 && excess < 13).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

test("very short documents are joined within their genre, and their seams make no paragraph condition", async () => {
  const short = (prefix: string) =>
    places(prefix, 24).map((name, n) => documentOf([[`${name} won.`, "Good."]], n % 2 ? "news" : "tales"));
  const { test, allowed } = await prepare(short("A"), short("B"), short("C"));
  expect(test.documents.map(({ genre, sentences }) => `${genre} ${sentences.length}`)).toEqual([
    "tales 10",
    "tales 10",
    "tales 4",
    "news 10",
    "news 10",
    "news 4",
  ]);
  expect(allowed).toEqual(["np", "nopnx-np"]);
});

test("a test document is found in the training set under another name, case and punctuation, or inside a longer one", async () => {
  const [train, dev, test] = ["A", "B", "C"].map((prefix) => documentsOf(prefix, 4));
  const disguised = paragraphsOf("Caton").map((paragraph) =>
    paragraph.map((text) => text.toUpperCase().replace(".", "!")),
  );
  const longer = [...paragraphsOf("Xton"), ...paragraphsOf("Caton"), ...paragraphsOf("Yton")];
  for (const paragraphs of [disguised, longer]) {
    const leaking = [...train, documentOf(paragraphs, "news", "copy")];
    await expect(prepare(leaking, dev, test)).rejects.toThrow(
      'train: it overlaps test in 1 of its 5 documents, such as "copy"',
    );
    expect((await prepare(leaking, dev, test, { dropOverlap: true })).train.documents).toEqual(train);
  }
  expect((await prepare(train, [...dev, test[0]], test)).dev.documents).toEqual(dev);
  await expect(prepare(train, test, test)).rejects.toThrow("dev: it overlaps test in 4 of its 4");
});

test("each strategy runs where it applies, and insertion reads the marks but not the verse numbers", () => {
  const given = { train: [documentOf([["1 Rise, now.", "2 Go!"]])], dev: [] };
  const trials = trialsOf(["classifier", "dropout", "insertion"], "nopnx-np", 1, { given, parsed: given, test: [] });
  expect(trials.map(({ system, train }) => [system, train[0].text])).toEqual([
    ["classifier", "Rise now Go"],
    ["insertion", "Rise, now. Go!"],
  ]);
});

test("a genre that is left out is in neither the training nor the development set", () => {
  const [train, dev, test] = ["A", "B", "C"].map((prefix) => documentsOf(prefix, 4));
  const trial = onGenre({ system: "classifier", condition: "pa", seed: 1, train, dev, test }, "tales", "without");
  const genres = [trial.train, trial.dev, trial.test].map((own) => [...new Set(own.map(({ genre }) => genre))]);
  expect(genres).toEqual([["news"], ["news"], ["tales"]]);
});

test("scores are averaged over seeds, and the ends of paragraphs are given", () => {
  const documents = [
    documentOf([
      ["Aa.", "Bb"],
      ["Cc.", "Dd."],
    ]),
  ];
  // The first seed finds only what is given, 2 of 4: F1 is 2/3. The second finds all.
  const [lazy, right] = [[[]], [[3, 11]]];
  const score = scoreSeeds(documents, [lazy, right]);
  expect([score.precision, score.recall, score.kinds.words]).toEqual([100, 75, 100]);
  expect(score.f1).toBeCloseTo(250 / 3);
  expect(differenceOf(documents, [right], [lazy, right]).difference).toBeCloseTo(50 / 3);
});
