import fc from "fast-check";
import { expect, test } from "vitest";
import { documentOfTexts, sentencesOfParagraphs } from "../../../src/document/assemble.ts";
import { intlSegmenter, punctuationRule } from "../../../src/eval/baselines.ts";
import { corpusStats } from "../../../src/eval/corpus-stats.ts";
import { evaluate, evaluateSegmenters } from "../../../src/eval/evaluate.ts";
import { bootstrap, pairedBootstrap } from "../../../src/eval/metrics/bootstrap.ts";
import { countBoundaries, findMisses, scoreBoundaries } from "../../../src/eval/metrics/boundaries.ts";
import { loadGold } from "../../../src/eval/runs.ts";
import { readDocuments } from "../../../src/formats/documents.ts";
import { block, fromConllu, samplePath } from "../../formats/samples.ts";

const documentOf = (sentences: string[], genre?: string) =>
  documentOfTexts(sentencesOfParagraphs([sentences]), { genre });
const story = documentOf(["a b.", "c, d", "e!"], "story");
const title = documentOf(["f"], "title");

test("scores are taken for each document, its last boundary included, and then averaged", () => {
  // In the story: "b." and "e!" are right, "c," is spurious, and "d" is missed.
  const scores = scoreBoundaries([countBoundaries(story, [5, 7, 12]), countBoundaries(title, [1])]);
  expect(scores.f1).toBeCloseTo((200 / 3 + 100) / 2);
  expect(scores.punctuation).toMatchObject({ documents: 1, recall: 100, f1: 80 });
  expect(scores.words).toMatchObject({ documents: 2, f1: 50 });
  expect(scores.genres.title.f1).toBe(100);
  expect(findMisses(story, [5, 7, 12])).toMatchObject([
    { kind: "spurious", before: "a b. c,", after: "d e!" },
    { kind: "missed", before: "a b. c, d", after: "e!" },
  ]);
});

test("a system is aligned by characters, whatever its spaces and documents", async () => {
  const { boundaries } = await evaluate([story, title], [documentOf(["ab ."]), documentOf(["c,d", "e !", "f"])]);
  expect(boundaries?.[0].f1).toBe(100);
});

test.each([
  [["a b.", "c; d e!"], 'after "a b. c", gold has ", d e!" and the system has "; d e!"'],
  [["a b."], 'gold has "c, d e!" and the system has nothing more'],
  [["a b. c, d e! g"], 'gold has nothing more and the system has "g"'],
])("a system with the text %j is refused", async (sentences, message) => {
  await expect(evaluate([story], [documentOf(sentences)])).rejects.toThrow(message);
});

test("segmenters run under each condition that the data allows", async () => {
  const results = await evaluateSegmenters([story], { rule: punctuationRule });
  expect(results.map(({ condition, f1 }) => [condition, f1])).toEqual([
    ["np", 80],
    ["nopnx-np", 50],
  ]);
});

test("sentences outside documents, or alone in theirs, are scored in runs of 30", async () => {
  const sizes = async (text: string, run?: number) =>
    (await loadGold(await fromConllu(text, { run: 7 }), { run })).map(({ sentences }) => sentences.length);
  expect(await sizes(block("1 a").repeat(65))).toEqual([30, 30, 5]);
  expect(await sizes(block("# newdoc", "1 a").repeat(35))).toEqual([30, 5]);
  expect(await sizes((block("# newdoc", "1 a") + block("1 a")).repeat(3))).toEqual([2, 2, 2]);
  expect(await sizes((block("# newdoc", "1 a") + block("1 a")).repeat(3), 4)).toEqual([4, 2]);
});

test("a run of CATiB sentences still says that its forms are not its text", async () => {
  expect(await loadGold(readDocuments(samplePath("sample.conllx")))).toMatchObject([{ clitics: true }]);
});

test("spaces that a Chinese treebank puts between sentences do not reach a segmenter", async () => {
  expect((await loadGold(await fromConllu(block("# newdoc", "1 下雨") + block("1 刮风"))))[0].text).toBe("下雨刮风");
});

test("the bootstrap's interval is the normal one, and pairing cancels what systems share", () => {
  const scores = Array.from({ length: 400 }, (_, i) => (i % 2) * 100);
  const [low, high] = bootstrap(scores);
  // 50 ± 1.96 × 50 / √400
  expect(Math.abs(low - 45.1)).toBeLessThan(0.6);
  expect(Math.abs(high - 54.9)).toBeLessThan(0.6);
  const better = pairedBootstrap(
    scores.map((score) => score + 1),
    scores,
  );
  expect(better).toMatchObject({ difference: 1, interval: [1, 1] });
  expect(better.p).toBeLessThan(0.01);
  expect(pairedBootstrap(scores, scores.toReversed()).p).toBeGreaterThan(0.5);
});

test("Intl.Segmenter in slices finds what it finds in the whole text", () => {
  const pieces = fc.array(fc.constantFrom("It rained. ", "e.g. ", "word ", "Why?\n", "好。", '"No!" '), {
    minLength: 600,
    maxLength: 900,
  });
  const property = fc.property(pieces, (parts) => {
    const text = parts.join("");
    const whole = new Intl.Segmenter("en", { granularity: "sentence" }).segment(text);
    expect(intlSegmenter(text)).toEqual(Array.from(whole, ({ index, segment }) => index + segment.length));
  });
  fc.assert(property, { seed: 1, numRuns: 5 });
});

test("the punctuation rule keeps closing quotes and decimals", () => {
  expect(punctuationRule('"Go." 1.5؟ 好。」a\n\nb')).toEqual([5, 10, 14, 17, 18]);
});

test("corpus tables count tokens, clusters and where sentences end", async () => {
  const { total, genres } = await corpusStats([documentOf(["a, b?!", "c,", "d"], "x"), title]);
  expect(genres.x).toMatchObject({
    tokens: 8,
    words: 4,
    punctuationClusters: 3,
    punctuationDensity: 50,
    wordBoundaries: 1,
  });
  expect(total).toMatchObject({ documents: 2, sentences: 4, punctuationBoundaries: 2 });
  expect(total.clusters).toEqual([
    { cluster: ",", count: 2, boundaries: 1, precision: 50 },
    { cluster: "?!", count: 1, boundaries: 1, precision: 100 },
  ]);
});
