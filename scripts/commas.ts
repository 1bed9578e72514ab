/**
 * Scores three ways of telling which Chinese commas end a sentence, against labels derived from gold trees:
 *
 *   npx tsx scripts/commas.ts --corpora ../corpora [--split dev] [--model small]
 */
import { Command } from "commander";
import { Converter } from "opencc-js";
import { pMapIterable } from "p-map";
import { formatTable } from "../src/cli/table.ts";
import { isChineseComma, sentenceEndingCommas } from "../src/document/commas.ts";
import type { Sentence, Word } from "../src/document/document.ts";
import { readDocuments } from "../src/formats/documents.ts";
import { bundledSets, findSet, splitFiles } from "../src/formats/manifest.ts";
import { fitRegression, regress } from "../src/model/adapter/logistic.ts";
import { load } from "../src/pipeline/load.ts";

const {
  corpora,
  split,
  model: name,
  sentences: most,
} = new Command()
  .requiredOption("--corpora <folder>")
  .option("--split <name>", "", "test")
  .option("--model <name>")
  .option("--sentences <n>", "how many of GSD's training sentences the classifier learns from", Number, 2000)
  .parse()
  .opts();
const model = await load(name);
const simplify = Converter({ from: "t", to: "cn" });

/** A gold comma, by the offset of its end in its sentence, with our parse of that sentence. */
interface Comma {
  text: string;
  end: number;
  label: boolean;
  words: Word[];
  /** The index of our word that ends there, or -1. */
  at: number;
}

async function commasOf(file: string, limit: number): Promise<Comma[]> {
  const gold: Sentence[] = [];
  for await (const { sentences } of readDocuments(file)) gold.push(...sentences);
  const parse = async ({ text: written, start, words: goldWords }: Sentence): Promise<Comma[]> => {
    const commas = goldWords.filter(({ form }) => isChineseComma(form));
    const text = simplify(written);
    if (commas.length === 0 || text.length !== written.length) return [];
    const ending = sentenceEndingCommas(goldWords);
    const [{ words }] = (await model.parse(text, { presegmented: true })).sentences;
    return commas.map(({ id, end = 0 }) => ({
      text,
      end: end - start,
      label: ending.includes(id),
      words,
      at: words.findIndex((word) => word.end === end - start),
    }));
  };
  const commas: Comma[] = [];
  for await (const some of pMapIterable(gold.slice(0, limit), parse, { concurrency: 16 })) commas.push(...some);
  return commas;
}

/** Words that open many sentences in the unlabelled Chinese text, as its first two characters after a full stop. */
async function frequentOpeners(): Promise<Set<string>> {
  const counts = new Map<string, number>();
  for (const set of bundledSets().filter(({ kind, language }) => kind === "text" && language.startsWith("zh"))) {
    for await (const { text } of readDocuments(splitFiles(set, "train", corpora)[0])) {
      for (const [, two] of text.matchAll(/[。！？\n](\p{sc=Han}{2})/gu))
        for (const opener of [two, two[0]]) counts.set(opener, (counts.get(opener) ?? 0) + 1);
    }
  }
  return new Set([...counts].filter(([, count]) => count > 200).map(([opener]) => opener));
}

/** The paper's features 1 to 3 and 15, and then ours: what the stretches between marks on each side hold. */
function cuesOf({ words, at }: Comma, frequent: Set<string>, openers: Set<string>): string[] {
  const isMark = (word: Word): boolean => word.upos === "PUNCT";
  const left = words.slice(words.findLastIndex((word, w) => w < at && isMark(word)) + 1, Math.max(at, 0));
  const rest = words.slice(at + 1);
  const right = rest.slice(0, rest.findIndex(isMark) >>> 0);
  const [before, after] = [words[at - 1], words[at + 1]];
  const holds = (side: Word[], test: RegExp): boolean =>
    side.some(({ upos, deprel }) => test.test(`${upos} ${deprel}`));
  const clause = (side: Word[]): string => `${holds(side, /subj/)} ${holds(side, /^(VERB|AUX)/)}`;
  const leaving = (side: Word[]): string =>
    side.findLast(({ head }) => !side.some(({ id }) => id === head))?.deprel ?? "";
  return [
    "bias",
    `before ${before?.upos}`,
    `after ${after?.upos}`,
    `word-before ${frequent.has(before?.form) && before.form}`,
    `word-after ${frequent.has(after?.form) && after.form}`,
    `opener ${openers.has(after?.form) && after.form}`,
    `lengths ${left.length < 5} ${Math.abs(left.length - right.length) > 7}`,
    `left ${clause(left)}`,
    `right ${clause(right)}`,
    `subjects ${holds(words.slice(0, at), /subj/)} ${holds(right, /subj/)}`,
    `subordinate ${holds(left, /mark|SCONJ/)} ${left[0]?.upos}`,
    `left-relation ${leaving(left)}`,
    `right-relation ${leaving(right)}`,
  ];
}

const training = await commasOf(splitFiles(findSet("zh-gsd", ["treebank"]), "train", corpora)[0], most);
const commas = await commasOf(splitFiles(findSet("zh-gsdsimp", ["treebank"]), split, corpora)[0], Infinity);
const counts = new Map<string, number>();
for (const words of new Set(training.map(({ words }) => words)))
  for (const { form } of words) counts.set(form, (counts.get(form) ?? 0) + 1);
const frequent = new Set([...counts].filter(([, count]) => count > 20).map(([form]) => form));
const openers = await frequentOpeners();
const evidence = (comma: Comma) => ({ prior: 0, cues: cuesOf(comma, frequent, openers), dense: new Float32Array() });
const classifier = fitRegression(
  training.map((comma) => ({ ...evidence(comma), label: Number(comma.label), weight: 1 })),
  { cues: 1, dense: 1 },
);

const systems: Record<string, (comma: Comma) => boolean | Promise<boolean>> = {
  "the rule on our parses": ({ words, at }) => sentenceEndingCommas(words).includes(at + 1),
  "maximum entropy": (comma) => regress(classifier, evidence(comma)) > 0,
  "--commas": async ({ text, end }) =>
    (await model.segment(text, { commas: true })).some((sentence) => sentence.end === end),
};
const rows: string[][] = [];
for (const [system, decide] of Object.entries(systems)) {
  const answers = await Promise.all(commas.map(decide));
  const wrong = commas.filter(({ label }, c) => label !== answers[c]).length;
  const f1 = (side: boolean): number => {
    const right = commas.filter(({ label }, c) => label === side && answers[c] === side).length;
    return (2 * right) / (2 * right + wrong);
  };
  rows.push([system, ...[1 - wrong / commas.length, f1(true), f1(false)].map((share) => (100 * share).toFixed(1))]);
}
console.log(`${commas.length} commas, of which ${commas.filter(({ label }) => label).length} end a sentence`);
console.log(formatTable(["System", "Accuracy", "F1, ending", "F1, other"], rows, 1));
