import fc from "fast-check";
import { expect, test } from "vitest";
import { documentOfWords, newSentence, newWord } from "../../../src/document/assemble.ts";
import { downstream, type Parser } from "../../../src/eval/downstream.ts";
import { scoreTrees, TREE_METRICS } from "../../../src/eval/metrics/trees.ts";
import { block, fromConllu, sample, treebanks } from "../../formats/samples.ts";

const sentencesOf = async (text: string) => (await fromConllu(text)).flatMap(({ sentences }) => sentences);

test("the figures are udeval's where sentences, tokens and multiword tokens all differ", async () => {
  const scores = scoreTrees(await sentencesOf(sample("sample.conllu")), await sentencesOf(sample("system.conllu")));
  // From `udeval -v sample.conllu system.conllu`: precision, recall, F1 and aligned accuracy.
  const official = {
    tokens: "90.00 94.74 92.31",
    sentences: "25.00 25.00 25.00",
    words: "77.27 80.95 79.07",
    upos: "72.73 76.19 74.42 94.12",
    xpos: "63.64 66.67 65.12 82.35",
    ufeats: "72.73 76.19 74.42 94.12",
    alltags: "59.09 61.90 60.47 76.47",
    lemmas: "22.73 23.81 23.26 29.41",
    mlas: "33.33 35.71 34.48 45.45",
    blex: "6.67 7.14 6.90 9.09",
    uas: "54.55 57.14 55.81 70.59",
    las: "45.45 47.62 46.51 58.82",
    clas: "46.67 50.00 48.28 63.64",
  };
  for (const [metric, figures] of Object.entries(official)) {
    const { precision, recall, f1, alignedAccuracy } = scores[metric as keyof typeof official];
    expect([precision, recall, f1, alignedAccuracy].flatMap((value) => value?.toFixed(2) ?? []).join(" ")).toBe(
      figures,
    );
  }
});

test("LS counts labels without their subtypes, whatever the heads", async () => {
  const gold = await sentencesOf(block("1 a 2 nsubj:pass", "2 b 0 root", "3 c 2 obj", "4 d 2 obl"));
  const system = await sentencesOf(block("1 a 3 nsubj", "2 b 0 root", "3 c 2 iobj", "4 d _ obl"));
  expect(scoreTrees(gold, system)).toMatchObject({ ls: { f1: 75 }, uas: { f1: 50 }, las: { f1: 25 } });
});

test("any treebank scores 100 against itself", async () => {
  const property = fc.asyncProperty(treebanks, async (text) => {
    const scores = scoreTrees(await sentencesOf(text), await sentencesOf(text));
    for (const metric of TREE_METRICS) expect(scores[metric].f1).toBe(100);
  });
  await fc.assert(property, { seed: 1 });
});

test("trees of different texts are refused", async () => {
  const [gold, system] = await Promise.all([block("1 ab 0"), block("1 a 0", "2 cd 1")].map(sentencesOf));
  expect(() => scoreTrees(gold, system)).toThrow('after "a", gold has "b" and the system has "cd"');
});

const chainParser: Parser = async (sentences) =>
  sentences.map((sentence) => ({
    ...sentence,
    words: sentence.words.map((word) => ({ ...word, head: word.id - 1, deprel: word.id === 1 ? "root" : "dep" })),
  }));

test("downstream, one parser gets the same bare words under each segmentation", async () => {
  const documents = await fromConllu(block("1 a 0 root", "2 b 1 dep") + block("1-2 cd", "1 c 0 root", "2 d 1 dep"));
  const results = await downstream(documents, { early: [[2]] }, (sentences) => {
    expect(sentences.flatMap(({ words }) => words.map(({ form, head }) => [form, head]))).toEqual(
      [..."abcd"].map((form) => [form, null]),
    );
    return chainParser(sentences);
  });
  expect(results.map(({ segmentation, sentences, las }) => [segmentation, sentences, las])).toEqual([
    ["none", 1, 75],
    ["early", 2, 50],
    ["gold", 2, 100],
  ]);
});

test("an unsegmented document is cut where the parser's limit requires", async () => {
  const words = Array.from({ length: 10_001 }, (_, i) => newWord(i + 1, "w"));
  const [none] = await downstream([documentOfWords([newSentence({ words })])], {}, chainParser);
  expect(none.sentences).toBe(3);
});
