/** The last stages of `base` and `small`. Their encoders and parsers stay as they are, and the heads that read words are trained. */
import { dirname, join } from "node:path";
import { arabicWords } from "./arabic/stage.ts";
import { type Source, sourcesFor } from "./sources.ts";
import type { Context, Stages } from "./stages.ts";

/** How many pieces of each kind of text a head learns from. */
type Amounts = Record<"english" | "chinese" | "standardArabic" | "dialects" | "contracting" | "others", number>;

/** The languages whose prepositions and articles contract. */
const CONTRACTING = /^(de|es|fr|it|pt)$/;

async function mix(context: Context, amounts: Amounts): Promise<{ train: Source[]; dev: Source[] }> {
  const { data, fileOf, otherTrees } = await sourcesFor(context);
  const arabic = await context.use("arabic-words");
  const some = (file: string, pieces: number, rest?: Partial<Source>): Source[] =>
    pieces > 0 ? [{ file, pieces: context.scaled(pieces), ...rest }] : [];
  return {
    train: [
      ...some(fileOf("en-ewt", "train"), amounts.english),
      ...some(join(data, "zh-gsd-simplified.conllu"), amounts.chinese),
      ...some(fileOf("zh-gsd", "train"), amounts.chinese / 9),
      ...some(join(arabic, "pud-train.conllu"), 30_000),
      ...some(join(arabic, "standard.conllu"), amounts.standardArabic),
      ...some(join(arabic, "speech.conllu"), 0.7 * amounts.dialects),
      ...some(join(arabic, "egyptian.conllu"), 0.3 * amounts.dialects),
      // They have too few words here for lemmas and features, and wrong ones would be worse than none.
      ...otherTrees
        .filter(({ trees }) => trees)
        .flatMap(({ file, language = "" }) =>
          some(file, CONTRACTING.test(language) ? amounts.contracting : amounts.others, { morphology: false }),
        ),
    ],
    dev: [
      ...some(fileOf("en-ewt", "dev"), 10_000),
      ...some(fileOf("zh-gsdsimp", "dev"), 5000),
      ...some(join(arabic, "pud-dev.conllu"), 5000),
    ],
  };
}

interface Settings {
  amounts: Amounts;
  epochs: number;
  rate: number;
  dropout: number;
}

function wordStages(model: string, splitter: Settings, tagger: Settings): Stages {
  const training = async (context: Context, init: string, { amounts, ...settings }: Settings) => ({
    ...settings,
    ...(await mix(context, amounts)),
    init: await context.use(init),
    sweep: true,
    morphology: true,
    // Both stages read the same windows, so they share the encoder's vectors.
    vectors: join(dirname(await context.use("arabic-words")), "vectors"),
  });
  return {
    [`${model}-splitter`]: async (context) =>
      context.training({ ...(await training(context, model, splitter)), heads: ["splitter"], batch: 1000 }),
    async [`${model}-words`](context) {
      const options = await training(context, `${model}-splitter`, tagger);
      const list = { file: join(await context.use("arabic-words"), "words.conllu"), pieces: 0 };
      return context.training({ ...options, train: [...options.train, list], heads: ["tagger"], batch: 1000 });
    },
  };
}

const NO_CLAUSES = { standardArabic: 0, dialects: 0 };

export const WORD_STAGES: Stages = {
  "arabic-words": arabicWords,
  ...wordStages(
    "base",
    {
      amounts: {
        english: 20_000,
        chinese: 20_000,
        standardArabic: 42_000,
        dialects: 16_000,
        contracting: 4000,
        others: 900,
      },
      epochs: 3,
      rate: 0.0005,
      dropout: 0.05,
    },
    {
      amounts: { english: 210_000, chinese: 36_000, ...NO_CLAUSES, contracting: 900, others: 900 },
      epochs: 4,
      rate: 0.002,
      dropout: 0.1,
    },
  ),
  ...wordStages(
    "small",
    {
      amounts: {
        english: 70_000,
        chinese: 140_000,
        standardArabic: 200_000,
        dialects: 50_000,
        contracting: 8000,
        others: 2000,
      },
      epochs: 2,
      rate: 0.0008,
      dropout: 0,
    },
    {
      amounts: { english: 300_000, chinese: 50_000, ...NO_CLAUSES, contracting: 1500, others: 1500 },
      epochs: 6,
      rate: 0.003,
      dropout: 0.1,
    },
  ),
};
