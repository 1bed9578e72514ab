/** From a pretrained encoder to `base`, and from `base` to the BiLSTM that `small` starts as. This part wants a GPU. */
import { join } from "node:path";
import { parseCorpus, parsePassages, samplePassages, withModel } from "./label.ts";
import { type Source, type Sources, share, sourcesFor } from "./sources.ts";
import type { Context, Stages } from "./stages.ts";

const raw = (sources: Sources, arabic: number, others: number, unpunctuated: number): Source[] => [
  ...share(sources.arabicText, arabic, unpunctuated),
  ...share(sources.englishText, others / 2, unpunctuated / 2),
  ...share(sources.chineseText, others / 2, unpunctuated / 2),
];

/** BAREC, verse, the main treebanks and the others, at these weights. */
const labelled = (sources: Sources, [barec, verse, trees, others]: number[]): Source[] => [
  sources.gold("ar-barec", barec, { unpunctuated: 0.45 }),
  ...share(sources.verse, verse),
  ...share(sources.trees, trees),
  ...share(sources.otherTrees, others),
];

const goldMix = (sources: Sources): Source[] => [...labelled(sources, [11, 6, 30, 18]), ...raw(sources, 22, 12, 0.6)];

const silverBarec = (silver: string, weight: number): Source => ({
  file: join(silver, "ar-barec.conllu"),
  weight,
  unpunctuated: 0.45,
});

const distilledMix = (sources: Sources, silver: string): Source[] => [
  silverBarec(silver, 4),
  ...labelled(sources, [1, 3, 13, 9]).slice(1),
  ...raw(sources, 26, 6, 0.5),
  ...["ar", "en", "zh"].map((language) => ({
    file: join(silver, `${language}.conllu`),
    weight: 13,
    unpunctuated: 0.15,
  })),
];

type Options = Parameters<Context["training"]>[0];

const training =
  (options: (sources: Sources, context: Context) => Promise<Options>): Stages[string] =>
  async (context) =>
    context.training(await options(await sourcesFor(context), context));

const TAUGHT = { teacherReads: "clean", steps: 1100, batch: 20_000, rate: 0.001, export: false } as const;
const DISTILLED = { trust: 0.7, batch: 32_000, dropout: 0.08, weights: { boundaries: 16, marks: 1.5 } };

export const FIRST_MODELS: Stages = {
  "base-start": training(async (sources, { encoder }) => ({ train: goldMix(sources), encoder, vocabulary: 56_000 })),
  "base-punctuation": training(async (sources, { use }) => ({
    init: await use("base-start"),
    train: raw(sources, 80, 20, 0.9),
    steps: 850,
    batch: 20_000,
    rate: 0.001,
    encoderRate: 0.00008,
    dropout: 0.1,
    rounded: 0,
    export: false,
  })),
  "base-gold": training(async (sources, { use }) => ({
    init: await use("base-punctuation"),
    train: goldMix(sources),
    dev: sources.dev,
    steps: 1850,
    batch: 14_000,
    rate: 0.0015,
    encoderRate: 0.00006,
    rounded: 0,
  })),
  async silver(context) {
    const { arabicText: ar, englishText: en, chineseText: zh, fileOf } = await sourcesFor(context);
    const teacher = await context.use("base-gold");
    // About 1.4 million words of each language.
    const counts = { ar: context.scaled(5600), en: context.scaled(2900), zh: context.scaled(2500) };
    const texts = { ar, en, zh };
    return {
      settings: { texts, counts },
      run: (out) =>
        withModel(teacher, context.threads, async (model) => {
          await parseCorpus(model, fileOf("ar-barec", "train"), join(out, "ar-barec.conllu"));
          for (const language of ["ar", "en", "zh"] as const) {
            const passages = await samplePassages(texts[language], counts[language]);
            await parsePassages(model, passages, join(out, `${language}.conllu`));
          }
        }),
    };
  },
  "base-taught": training(async (sources, { use }) => ({
    ...TAUGHT,
    init: await use("base-gold"),
    teacher: await use("base-gold"),
    train: [...labelled(sources, [5, 4, 22, 12]), ...raw(sources, 43, 14, 0.65)],
    dev: sources.dev,
    encoderRate: 0.00005,
    rounded: 0,
    seed: 2,
  })),
  "base-rounded": training(async (sources, { use }) => ({
    ...TAUGHT,
    init: await use("base-taught"),
    teacher: await use("base-taught"),
    train: [silverBarec(await use("silver"), 4), ...labelled(sources, [2, 4, 26, 12]), ...raw(sources, 38, 14, 0.6)],
    dev: sources.dev,
    encoderRate: 0.00003,
    rounded: 0.5,
    seed: 13,
  })),
  base: training(async (sources, { use }) => ({
    init: await use("base-rounded"),
    average: await use("base-taught"),
    train: goldMix(sources),
  })),
  "small-start": training(async (sources, { encoder }) => ({
    train: goldMix(sources),
    encoder,
    vocabulary: 56_000,
    recurrent: true,
  })),
  "small-punctuation": training(async (sources, { use }) => ({
    init: await use("small-start"),
    train: raw(sources, 60, 40, 1).map((source) => ({ ...source, unpunctuated: 0.8 })),
    weights: { boundaries: 0, commas: 0, flatLabels: 0 },
    steps: 1000,
    batch: 24_000,
    rate: 0.004,
    dropout: 0.05,
    export: false,
  })),
  "small-sentences": training(async (sources, { use }) => ({
    ...DISTILLED,
    init: await use("small-punctuation"),
    teacher: await use("base"),
    train: [...labelled(sources, [3, 4, 6, 8]), ...raw(sources, 55, 24, 0.5)],
    dev: sources.dev,
    steps: 2800,
    rate: 0.004,
    export: false,
    seed: 4,
  })),
  "small-wide": training(async (sources, { use }) => ({
    ...DISTILLED,
    init: await use("small-sentences"),
    teacher: await use("base"),
    train: distilledMix(sources, await use("silver")),
    dev: sources.dev,
    steps: 6100,
    rate: 0.003,
    export: false,
    seed: 5,
  })),
  "small-narrow": training(async (sources, { use }) => ({
    init: await use("small-wide"),
    network: { rank: 160 },
    train: distilledMix(sources, await use("silver")),
    batch: 4000,
  })),
};
