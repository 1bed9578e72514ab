import * as z from "zod";
import { VARIANT_NAMES } from "../tree/variants.ts";

const share = z.number().min(0).max(1);

/** One file to learn from. */
export const sourceSchema = z.strictObject({
  file: z.string(),
  /** Its share of the windows. By default, the square root of its size. */
  weight: z.number().positive().optional(),
  /** The share of its windows that lose all punctuation. */
  unpunctuated: share.default(0.25),
  /** In a sweep, about how many of its pieces are taken. By default, all. */
  pieces: z.number().min(0).optional(),
  /** If false, it teaches that its language gets no lemmas, XPOS or features, whatever its columns hold. */
  morphology: z.boolean().optional(),
  /** Whether to learn its words and trees, where it has any. */
  trees: z.boolean().default(true),
  /** Whether its commas say anything about sentences. Where its convention is not ours, they are left unlabelled. */
  commas: z.boolean().default(true),
  /** The chance that each punctuation mark is dropped, whatever the noise. */
  dropped: share.optional(),
  /** Its language's code, by which noise picks abbreviations and dialogue tags. */
  language: z.string().optional(),
  /** Whether its sentences are mostly drawn in random order, so that a small file is not learnt by heart. */
  shuffled: z.boolean().optional(),
  /** Whether it is text with a teacher's scores: see scored.ts. */
  scored: z.boolean().optional(),
  /** Learn only the boundaries that follow a word, or only those that follow a punctuation mark. */
  only: z.enum(["words", "punctuation"]).optional(),
});
export type Source = z.output<typeof sourceSchema>;

const sources = z.array(z.union([z.string().transform((file) => sourceSchema.parse({ file })), sourceSchema]));

export const trainOptions = z.strictObject({
  train: sources.min(1),
  dev: sources.default([]),
  out: z.string(),
  init: z.string().optional().describe("the model to start from: a bundled name or a folder (default: small)"),
  fresh: z.boolean().default(false).describe("take only the embeddings of --init, under fresh layers"),
  encoder: z.string().optional().describe("start from this Hugging Face encoder instead"),
  recurrent: z
    .boolean()
    .default(false)
    .describe("take only the embeddings of --encoder, cut down, under BiLSTM layers"),
  vocabulary: z.int().min(1000).optional().describe("prune the encoder's vocabulary to this many pieces"),
  /** Trains only these graphs of `init`, on vectors that its encoder gives once. The rest of it is copied. */
  heads: z
    .array(z.enum(["splitter", "parser", "labeler", "tagger", "punctuator"]))
    .min(1)
    .optional(),
  epochs: z
    .int()
    .positive()
    .optional()
    .describe("passes over the batches of --heads (default: 4), or over a topic set"),
  sweep: z
    .boolean()
    .optional()
    .describe("with --heads: take each sentence once, as written, instead of --steps batches"),
  /** With `heads`, a folder in which the encoder's vectors are kept for other runs. */
  vectors: z.string().optional(),
  /** A model of the same shape whose weights are averaged with those of `init`. */
  average: z.string().optional(),
  teacher: z.string().optional().describe("a model with the same tokenizer, whose scores are soft labels"),
  teacherReads: z
    .enum(["same", "clean"])
    .default("same")
    .describe("clean: the teacher reads the text before noise, and labels only boundaries that are unknown"),
  trust: share.default(0.5).describe("how far known labels give way to a teacher that reads the same text"),
  variant: z.enum(VARIANT_NAMES).default("flat-orig").describe("the document tree that the model reads sentences from"),
  steps: z.int().min(0).default(1000).describe("how many batches to learn from"),
  minutes: z.number().positive().optional().describe("take fewer steps if they would take longer than this"),
  batch: z.int().min(64).default(2000).describe("pieces in a batch"),
  rate: z
    .number()
    .positive()
    .optional()
    .describe("the peak learning rate (default: 0.002 for new layers, else 0.0005)"),
  encoderRate: z
    .number()
    .positive()
    .default(0.00004)
    .describe("the peak learning rate of a pretrained encoder's layers"),
  dropout: share.default(0.2).describe("the dropout rate of our own layers"),
  noise: share.default(1).describe("the share of windows whose punctuation, case and layout are varied"),
  seed: z.int().default(1).describe("the seed of every random choice"),
  validateEvery: z.int().positive().optional().describe("steps between checks on --dev (default: a tenth of them)"),
  float: z.boolean().default(false).describe("export the layers as float32, not int8"),
  threads: z.int().positive().optional().describe("threads for the gradients (default: every core)"),
  feeders: z.int().positive().default(1).describe("threads that build examples; a GPU needs about ten"),
  /** The last share of the steps, in which a pretrained encoder's activations are rounded as they will be in use. */
  rounded: z.number().min(0).max(1).default(0.15),
  /** Overrides the weight of each task's loss, by its name in scripts/trainer/objective.py. */
  weights: z.record(z.string(), z.number().min(0)).default({}),
  /** Overrides sizes in a new network's model.json, or narrows the BiLSTMs of `init`: see scripts/trainer/shrink.py. */
  network: z.record(z.string(), z.union([z.number(), z.boolean()])).default({}),
  /** Prunes the pretrained encoder of `init` to this share of its products: see scripts/trainer/pruning.py. */
  pruning: share.optional(),
  /** Exports the head that restores marks and capitals, which takes long training on unpunctuated text. */
  punctuates: z.boolean().optional(),
  /** If false, no tagger and no lexicon are learnt, and only a run with `heads` keeps those of `init`. */
  morphology: z.boolean().optional(),
  /** Keeps the tags and relations of `init`, instead of taking those of the files. */
  keepsLabels: z.boolean().optional(),
  /** Leaves the embeddings as they are, which makes small batches much quicker. */
  frozen: z.boolean().optional(),
  /** Never tells the word stage where sentences are. Otherwise half of the windows do. */
  wholeDocuments: z.boolean().optional(),
  /** Refuses an `init` whose layers have learnt sentences or trees. */
  neutral: z.boolean().optional(),
  /** A stage that only another stage will start from needs no ONNX graphs. */
  export: z.boolean().default(true),
  checkpointSeconds: z.number().min(0).default(240),
});

export type TrainOptions = z.input<typeof trainOptions> & { signal?: AbortSignal };
export type Plan = z.output<typeof trainOptions>;
