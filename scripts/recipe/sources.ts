/** The corpora as training sources, in groups whose weights the stages scale. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { bundledSets, findSet, type Split, splitFiles } from "../../src/formats/manifest.ts";
import type { TrainOptions } from "../../src/training/options.ts";
import type { Context } from "./stages.ts";

export type Source = Exclude<TrainOptions["train"][number], string>;

/** Scales sources to a total weight, and sets how often they lose their punctuation unless they say so themselves. */
export function share(sources: Source[], total: number, unpunctuated?: number): Source[] {
  const sum = sources.reduce((sum, { weight = 1 }) => sum + weight, 0);
  return sources.map((source) => ({ unpunctuated, ...source, weight: ((source.weight ?? 1) * total) / sum }));
}

const languageOf = (name: string): string => name.split("-")[0];

/** Treebanks whose sentences are learnt, but not their trees: those follow other conventions, or add little. */
const SENTENCES_ALONE = /^(vi|lzh|qaf|mt|en)-|-(ancora|perdt|twittiro|kaist|porttinari)$|^(fr|ru)-gsd$/;
const TREEBANK_WEIGHTS: [RegExp, number][] = [
  [/^th-/, 7],
  [/^hy-/, 3],
  [/-pud$/, 0.6],
  [/^(pt-bosque|he-|ru-taiga|fr-paris|de-|lzh-)/, 2],
  [/./, 1],
];

export async function sourcesFor({ corpora, use }: Context) {
  const data = await use("prepare");
  const sets = bundledSets();
  const fileOf = (name: string, split: Split): string =>
    splitFiles(findSet(name, ["treebank", "sentences"], sets), split, corpora)[0];
  const gold = (name: string, weight: number, rest: Partial<Source> = {}): Source => ({
    file: fileOf(name, "train"),
    weight,
    ...rest,
  });
  const prepared = (name: string, weight = 1): Source => ({
    file: join(data, `${name}.train.jsonl`),
    language: languageOf(name),
    weight,
  });
  const weighted = (language: string, weights: Record<string, number>): Source[] =>
    Object.entries(weights).map(([name, weight]) => prepared(`${language}-${name}`, weight));
  const matching = (pattern: RegExp): Source[] =>
    readdirSync(data)
      .sort()
      .flatMap((file) => /^(.*)\.train\.jsonl$/.exec(file)?.[1] ?? [])
      .filter((name) => pattern.test(name))
      .map((name) => prepared(name));

  return {
    data,
    fileOf,
    gold,
    prepared,
    matching,
    arabicText: weighted("ar", {
      wikipedia: 60,
      "wikipedia-egyptian": 20,
      "saudi-laws": 8,
      tatoeba: 9,
      xquad: 1,
      "childrens-stories": 2,
    }),
    arabicBooks: weighted("ar", {
      "hindawi-open": 54,
      "hindawi-children": 16,
      wikipedia: 18,
      "wikipedia-egyptian": 7,
      "saudi-laws": 2,
      tatoeba: 1,
      xquad: 1,
      "childrens-stories": 1,
    }),
    englishText: weighted("en", {
      wikipedia: 35,
      "standard-ebooks": 35,
      "childrens-stories": 15,
      "state-of-the-union": 10,
      "github-policies": 5,
    }),
    chineseText: weighted("zh", {
      "cmrc2018-wikipedia": 24,
      "wikipedia-headings": 24,
      "wikipedia-plain": 3,
      xquad: 3,
      luxun: 17,
      "prc-laws": 7,
      "oi-wiki": 8,
      howtocook: 6,
      "d2l-textbook": 6,
      "childrens-stories": 2,
    }),
    verse: [
      gold("ar-bible", 3, { unpunctuated: 0.5 }),
      gold("ar-quran", 1.2),
      gold("ar-poetry", 2, { unpunctuated: 0.5 }),
    ],
    /** The treebanks of the three languages that the models parse. */
    trees: [
      gold("ar-pud", 3, { commas: false }),
      gold("en-ewt", 15, { unpunctuated: 0.15 }),
      gold("en-pud", 1),
      gold("zh-gsd", 3, { unpunctuated: 0.15 }),
      { file: join(data, "zh-gsd-simplified.conllu"), weight: 8, unpunctuated: 0.15 },
      { file: join(data, "zh-pud-simplified.conllu"), weight: 0.5, trees: false },
    ],
    /** Every other open treebank. One that has no training split lends its development split. */
    otherTrees: sets
      .filter(({ kind, open, splits }) => kind === "treebank" && open && (splits.train ?? splits.dev))
      .filter(({ name }) => !/^(ar-|zh-|en-ewt|en-pud)/.test(name))
      .map(
        ({ name, splits }): Source => ({
          file: fileOf(name, splits.train ? "train" : "dev"),
          language: languageOf(name),
          weight: TREEBANK_WEIGHTS.find(([pattern]) => pattern.test(name))?.[1],
          trees: !SENTENCES_ALONE.test(name),
          unpunctuated: 0.12,
        }),
      ),
    dev: ["ar-barec", "ar-pud", "en-ewt", "zh-gsdsimp"].map((name) => ({
      file: fileOf(name, "dev"),
      commas: name !== "ar-pud",
    })),
  };
}

export type Sources = Awaited<ReturnType<typeof sourcesFor>>;
