/** The models that the cascade starts with: `small`, trained on with all the corpora, and `medium`, pruned from `base`. */
import { join } from "node:path";
import { parseCorpus, parsePassages, samplePassages, scorePassages, withModel } from "./label.ts";
import { type Source, share, sourcesFor } from "./sources.ts";
import type { Context, Stages } from "./stages.ts";
import { writtenSources } from "./written.ts";

/** Each kind of text, with how often it loses its punctuation. */
async function kindsOfText(context: Context) {
  const sources = await sourcesFor(context);
  const { gold, matching } = sources;
  const [scores, trees] = [await context.use("base-scores"), await context.use("base-trees")];
  const written = writtenSources(await context.use("written"));
  return {
    barec: [[{ file: join(trees, "ar-barec.conllu") }], 0.45],
    scoredArabic: [[{ file: join(scores, "ar.jsonl"), scored: true }], 0.4],
    arabicBooks: [sources.arabicBooks, 0.85],
    verse: [sources.verse, 0.25],
    trees: [sources.trees, 0.2],
    chineseTrees: [[{ file: join(trees, "zh.conllu") }], 0.2],
    otherTrees: [sources.otherTrees, 0.12],
    speech: [matching(/^en-speech/), 0.9],
    english: [sources.englishText, 0.35],
    chinese: [sources.chineseText, 0.8],
    scienceAndLaw: [[gold("en-craft", 3), ...matching(/multilegalsbd/)], 0.05],
    novels: [matching(/novels|classics|^(fa|ja|hi)-(wikipedia|children)/), 0.1],
    // Its Arabic ends sentences only at final marks, which is not BAREC's convention.
    news: [matching(/^(?!ar-).*ntrex/), 0.1],
    dialects: [written.speech, 0.75],
    marks: [written.marks, 0.05],
  } satisfies Record<string, [Source[], number]>;
}

type Weights = Record<keyof Awaited<ReturnType<typeof kindsOfText>>, number>;

async function mix(context: Context, weights: Partial<Weights>): Promise<Source[]> {
  return Object.entries(await kindsOfText(context)).flatMap(([kind, [sources, unpunctuated]]) => {
    const weight = weights[kind as keyof Weights];
    return weight === undefined ? [] : share(sources, weight, unpunctuated);
  });
}

const SMALL: Weights = {
  barec: 5,
  scoredArabic: 24,
  arabicBooks: 10,
  verse: 2,
  trees: 19,
  chineseTrees: 1.5,
  otherTrees: 10,
  speech: 10,
  english: 3,
  chinese: 7,
  scienceAndLaw: 2,
  novels: 3,
  news: 1.5,
  dialects: 2,
  marks: 2.5,
};
/** Pruning has kept most of what `base` knew, so this leans towards what it did not. */
const MEDIUM: Partial<Weights> = { barec: 12, scoredArabic: 28, trees: 26, chineseTrees: 5, dialects: 7, marks: 22 };
/** Pruning keeps what this text needs, which is mostly what the cascade asks `medium` about. */
const PRUNING: Partial<Weights> = { barec: 16, scoredArabic: 50, trees: 26, dialects: 2, marks: 6 };
const NO_WORD_STAGE = { links: 0, cuts: 0, heads: 0, relations: 0, tags: 0, flatLabels: 0 };

export const FAST_MODELS: Stages = {
  async "base-scores"(context) {
    const { arabicBooks } = await sourcesFor(context);
    const [base, count] = [await context.use("base"), context.scaled(2900)];
    return {
      settings: { arabicBooks, count },
      run: (out) =>
        withModel(base, context.threads, async (model) =>
          scorePassages(model, await samplePassages(arabicBooks, count), join(out, "ar.jsonl")),
        ),
    };
  },
  async "base-trees"(context) {
    const { chineseText, fileOf } = await sourcesFor(context);
    const [base, count] = [await context.use("base"), context.scaled(200)];
    return {
      settings: { chineseText, count },
      run: (out) =>
        withModel(base, context.threads, async (model) => {
          await parseCorpus(model, fileOf("ar-barec", "train"), join(out, "ar-barec.conllu"));
          await parsePassages(model, await samplePassages(chineseText, count), join(out, "zh.conllu"));
        }),
    };
  },
  small: async (context) =>
    context.training({
      init: await context.use("small-narrow"),
      train: await mix(context, SMALL),
      dev: (await sourcesFor(context)).dev,
      steps: 1400,
      batch: 7000,
      rate: 0.001,
      dropout: 0.06,
      trust: 0,
      weights: { boundaries: 16, marks: 3, commas: 0.6, flatLabels: 0.05 },
      keepsLabels: true,
      punctuates: true,
      seed: 21,
    }),
  "medium-pruned": async (context) =>
    context.training({
      init: await context.use("base"),
      train: await mix(context, PRUNING),
      pruning: 0.42,
      noise: 0.5,
      batch: 1400,
      weights: NO_WORD_STAGE,
      keepsLabels: true,
      seed: 22,
    }),
  medium: async (context) =>
    context.training({
      init: await context.use("medium-pruned"),
      train: await mix(context, MEDIUM),
      steps: 88,
      batch: 900,
      rate: 0.0002,
      encoderRate: 0.00002,
      dropout: 0.03,
      rounded: 0,
      trust: 0,
      weights: { ...NO_WORD_STAGE, marks: 0, cases: 0, commas: 0.6 },
      keepsLabels: true,
      punctuates: false,
      seed: 23,
    }),
};
