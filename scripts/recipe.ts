/**
 * Trains the bundled models from a folder of corpora:
 *
 *   npx tsx scripts/recipe.ts --corpora ../corpora [stage...]
 *
 * Each stage is a folder under --work. A finished stage is skipped, and an interrupted one goes on where it stopped.
 */
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { bundledSets, findSet, type Split, splitFiles } from "../src/formats/manifest.ts";
import type { TrainOptions } from "../src/training/options.ts";
import { train } from "../src/training/train.ts";
import { silverSentences, silverText } from "./recipe-silver.ts";

const program = new Command()
  .argument("[stages...]", "the stages to run (default: all, in order)")
  .requiredOption("--corpora <folder>", "the folder that the manifests in treebanks/ describe")
  .option("--work <folder>", "where stages are kept", ".cache/recipe")
  .option("--feeders <n>", "threads that build examples", Number, 1)
  .option("--threads <n>", "threads that parse text for silver trees", Number)
  .option("--set <json>", "training options that override the stages' own", (json) => JSON.parse(json), {})
  .parse();
const { corpora, work, feeders, threads, set: overrides } = program.opts();

type Source = Exclude<TrainOptions["train"][number], string>;
const at = (...names: string[]): string => join(work, ...names);
const fileOf = (name: string, split: Split): string =>
  splitFiles(findSet(name, ["treebank", "sentences"]), split, corpora)[0];
const gold = (name: string, weight: number, rest: Partial<Source> = {}): Source => ({
  file: fileOf(name, "train"),
  weight,
  ...rest,
});

/** Scales sources to a total weight, and sets how often they lose their punctuation. */
function share(sources: Source[], total: number, unpunctuated?: number): Source[] {
  const sum = sources.reduce((sum, { weight = 1 }) => sum + weight, 0);
  return sources.map((source) => ({ unpunctuated, ...source, weight: ((source.weight ?? 1) * total) / sum }));
}

const text = (language: string, weights: Record<string, number>): Source[] =>
  Object.entries(weights).map(([name, weight]) => ({ file: at("data", `${language}-${name}.jsonl.gz`), weight }));
const ARABIC_TEXT = text("ar", {
  wikipedia: 60,
  "wikipedia-egyptian": 20,
  "saudi-laws": 8,
  tatoeba: 9,
  xquad: 1,
  "childrens-stories": 2,
  "free-culture-book": 0.2,
});
const ENGLISH_TEXT = text("en", {
  wikipedia: 35,
  "standard-ebooks": 25,
  "craft-science": 10,
  "childrens-stories": 15,
  "state-of-the-union": 10,
  "github-policies": 5,
});
const CHINESE_TEXT = text("zh", {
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
});

const VERSE = [
  gold("ar-bible", 3, { unpunctuated: 0.5 }),
  gold("ar-quran", 1.2),
  gold("ar-poetry", 2, { unpunctuated: 0.5 }),
];
const TREES = [
  gold("ar-pud", 3, { commas: false }),
  gold("en-ewt", 15, { unpunctuated: 0.15 }),
  gold("en-pud", 1),
  gold("zh-gsd", 3, { unpunctuated: 0.15 }),
  { file: at("data", "zh-gsd-simplified.conllu.gz"), weight: 8, unpunctuated: 0.15 },
  { file: at("data", "zh-pud-simplified.conllu.gz"), weight: 0.5, trees: false },
];

/** Every other open treebank. One that has no training split lends its development split. */
const OTHERS = bundledSets()
  .filter(
    ({ kind, open, name, splits }) =>
      kind === "treebank" && open && !/^(ar|en|zh)-/.test(name) && (splits.train ?? splits.dev),
  )
  .map(
    ({ name, splits }): Source => ({
      file: fileOf(name, splits.train ? "train" : "dev"),
      weight: name.endsWith("-pud") ? 0.6 : /^(th|pt|he|ru|fr)-/.test(name) ? 2 : 1,
      trees: !/^(vi|lzh)-/.test(name),
      unpunctuated: 0.12,
    }),
  );

const DEV = ["ar-barec", "ar-pud", "en-ewt", "zh-gsdsimp"].map((name) => ({
  file: fileOf(name, "dev"),
  commas: name !== "ar-pud",
}));
const barec = (weight: number): Source => gold("ar-barec", weight, { unpunctuated: 0.45 });
const raw = (arabic: number, others: number, unpunctuated: number): Source[] => [
  ...share(ARABIC_TEXT, arabic, unpunctuated),
  ...share(ENGLISH_TEXT, others / 2, unpunctuated / 2),
  ...share(CHINESE_TEXT, others / 2, unpunctuated / 2),
];
const GOLD_MIX = [barec(11), ...VERSE, ...TREES, ...share(OTHERS, 18), ...raw(22, 12, 0.6)];
const SILVER_SETS = ["ar-barec"];
const silver = (name: string): string => at(`silver-${name}.conllu.gz`);
const START = { train: GOLD_MIX, encoder: "FacebookAI/xlm-roberta-base", vocabulary: 56_000, steps: 0 };
const silverBarec = (weight: number): Source => ({ ...barec(weight), file: silver("ar-barec") });
const TAUGHT = { teacherReads: "clean", dev: DEV, steps: 1100, batch: 20_000, rate: 0.001 } as const;
const DISTILLED = {
  teacher: at("base"),
  trust: 0.7,
  dev: DEV,
  batch: 32_000,
  dropout: 0.08,
  weights: { boundaries: 16, marks: 1.5 },
};
const DISTILLED_MIX = [
  silverBarec(4),
  ...share(VERSE, 3),
  ...share(TREES, 13),
  ...share(OTHERS, 9),
  ...raw(26, 6, 0.5),
  ...["ar", "en", "zh"].map((language) => ({ file: silver(language), weight: 13, unpunctuated: 0.15 })),
];
const MARKS_ONLY = { boundaries: 0, commas: 0, flatLabels: 0 };

const stages: Record<string, Omit<TrainOptions, "out"> | (() => Promise<void>)> = {
  data: async () => (await import("./recipe-data.ts")).prepareData(corpora, at("data")),
  "base-start": START,
  "small-start": { ...START, recurrent: true },
  "small-punctuation": {
    init: at("small-start"),
    train: raw(60, 40, 1).map((source) => ({ ...source, unpunctuated: 0.8 })),
    weights: MARKS_ONLY,
    steps: 1000,
    batch: 24_000,
    rate: 0.004,
    dropout: 0.05,
  },
  "base-punctuation": {
    init: at("base-start"),
    train: raw(80, 20, 0.9),
    steps: 850,
    batch: 20_000,
    rate: 0.001,
    encoderRate: 0.00008,
    dropout: 0.1,
    rounded: 0,
    export: false,
  },
  "base-gold": {
    init: at("base-punctuation"),
    train: GOLD_MIX,
    dev: DEV,
    steps: 1850,
    batch: 14_000,
    rate: 0.0015,
    encoderRate: 0.00006,
    rounded: 0,
  },
  "silver-sentences": () =>
    silverSentences(
      at("base-gold"),
      SILVER_SETS.map((name) => [fileOf(name, "train"), silver(name)]),
      threads,
    ),
  "silver-text": () =>
    silverText(
      at("base-gold"),
      [
        [ARABIC_TEXT, silver("ar")],
        [ENGLISH_TEXT, silver("en")],
        [CHINESE_TEXT, silver("zh")],
      ],
      { words: 1_400_000, minutes: overrides.minutes, threads },
    ),
  "base-taught": {
    ...TAUGHT,
    init: at("base-gold"),
    teacher: at("base-gold"),
    train: [barec(5), ...share(VERSE, 4), ...share(TREES, 22), ...share(OTHERS, 12), ...raw(43, 14, 0.65)],
    encoderRate: 0.00005,
    rounded: 0,
    export: false,
    seed: 2,
  },
  "base-rounded": {
    ...TAUGHT,
    init: at("base-taught"),
    teacher: at("base-taught"),
    train: [
      barec(2),
      silverBarec(4),
      ...share(VERSE, 4),
      ...share(TREES, 26),
      ...share(OTHERS, 12),
      ...raw(38, 14, 0.6),
    ],
    encoderRate: 0.00003,
    rounded: 0.5,
    export: false,
    seed: 13,
  },
  base: { init: at("base-rounded"), average: at("base-taught"), train: GOLD_MIX, steps: 0, skims: true },
  "small-sentences": {
    ...DISTILLED,
    init: at("small-punctuation"),
    train: [barec(3), ...share(VERSE, 4), ...share(TREES, 6), ...share(OTHERS, 8), ...raw(55, 24, 0.5)],
    steps: 2800,
    rate: 0.004,
    export: false,
    seed: 4,
  },
  "small-wide": {
    ...DISTILLED,
    init: at("small-sentences"),
    train: DISTILLED_MIX,
    steps: 6100,
    rate: 0.003,
    seed: 5,
  },
  small: {
    init: at("small-wide"),
    network: { rank: 160 },
    train: DISTILLED_MIX,
    steps: 0,
    batch: 4000,
  },
};

for (const name of program.args.length > 0 ? program.args : Object.keys(stages)) {
  const stage = stages[name] ?? program.error(`no stage is named ${name}; there are ${Object.keys(stages).join(", ")}`);
  const began = Date.now();
  const log = (event: object): void =>
    console.error(name, `${Math.round((Date.now() - began) / 1000)}s`, JSON.stringify(event));
  if (typeof stage !== "function") {
    await train(
      { out: at(name), feeders, ...stage, ...overrides },
      (event) => (event.dev || event.step % 100 === 0) && log(event),
    );
  } else if (!existsSync(at(`${name}.finished`))) {
    await stage();
    writeFileSync(at(`${name}.finished`), "");
  }
  log({ finished: true });
}
