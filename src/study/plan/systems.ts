/** The systems that a study can name, and what each trained one learns from. */

import type { Condition } from "../../document/conditions.ts";
import { WORD_TASKS } from "../../training/batches/example.ts";
import type { Source, TrainOptions } from "../../training/options.ts";
import { VARIANTS } from "../../tree/variants.ts";

export const STRATEGIES = ["dropout", "insertion", "word-only", "punctuation-only", "ensemble"] as const;
const BUILT_IN = ["paragraphs", "punctuation", "intl"] as const;
export const PEERS = ["punkt", "spacy", "pysbd", "sentencex", "ersatz", "sat"] as const;
export const SYSTEMS = [...VARIANTS, "classifier", ...STRATEGIES, ...BUILT_IN, ...PEERS, "model"] as const;
export type SystemName = (typeof SYSTEMS)[number];

export const GROUPS = {
  variants: VARIANTS,
  strategies: ["classifier", ...STRATEGIES],
  baselines: BUILT_IN,
  peers: PEERS,
  all: SYSTEMS,
} as const;

export type Family = "parser" | "classifier" | "baseline" | "llm";

export const ABOUT: Record<SystemName, string> = {
  "full-orig": "A parser of the whole document, which keeps each sentence's tree and labels.",
  "flat-orig": "A parser in which each token hangs from the one before it, and keeps its original label.",
  "flat-direct": "A flat parser that keeps a label only where the original head was the token before.",
  "flat-none": "A flat parser without labels.",
  classifier: "A token classifier on the same encoder: does a sentence end after this token?",
  dropout: "The classifier, trained on text from which some punctuation is dropped.",
  insertion: "The classifier, which also learns to put the missing punctuation back.",
  "word-only": "The classifier, taught only the boundaries that follow a word.",
  "punctuation-only": "The classifier, taught only the boundaries that follow a punctuation mark.",
  ensemble: "The boundaries of word-only and punctuation-only together.",
  paragraphs: "Each paragraph is one sentence.",
  punctuation: "A rule: a sentence ends after a full stop, question mark or exclamation mark.",
  intl: "Unicode's sentence rules, as Intl.Segmenter has them.",
  punkt: "NLTK's Punkt, trained without labels on the training text.",
  spacy: "spaCy's rule-based sentencizer.",
  pysbd: "pySBD's rules.",
  sentencex: "Wikimedia's rules.",
  ersatz: "Ersatz's pretrained model.",
  sat: "Segment any Text's pretrained model.",
  model: "fasila's ready-made model. It has learnt from other data, which may include the training set.",
};

export interface Recipe extends Pick<TrainOptions, "variant" | "network" | "weights"> {
  source?: Partial<Source>;
  needsTrees?: boolean;
  /** What a step costs beside a flat parser's. */
  cost?: number;
}

/** Loss weights for boundaries alone, which are the same in every system. Each recipe turns on the other losses that it needs. */
const FLAT = { ...Object.fromEntries(WORD_TASKS.map((task) => [task, 0])), commas: 0, marks: 0, flatLabels: 0 };
const CLASSIFIER: Recipe = { variant: "flat-none", network: { classifier: true }, weights: FLAT };
const DROPPED = 0.15;

export const RECIPES = {
  "full-orig": { variant: "full-orig", weights: { commas: 0, marks: 0, tags: 0 }, needsTrees: true, cost: 2.5 },
  "flat-orig": { variant: "flat-orig", weights: { ...FLAT, flatLabels: 1 }, needsTrees: true },
  "flat-direct": { variant: "flat-direct", weights: { ...FLAT, flatLabels: 1 }, needsTrees: true },
  "flat-none": { variant: "flat-none", weights: FLAT },
  classifier: CLASSIFIER,
  dropout: { ...CLASSIFIER, source: { dropped: DROPPED } },
  insertion: { ...CLASSIFIER, source: { dropped: 1 }, weights: { ...FLAT, marks: 2 } },
  "word-only": { ...CLASSIFIER, source: { only: "words" } },
  "punctuation-only": { ...CLASSIFIER, source: { only: "punctuation" } },
} satisfies Partial<Record<SystemName, Recipe>>;
export type Trained = keyof typeof RECIPES;

export const ENSEMBLE: Trained[] = ["word-only", "punctuation-only"];

export const isTrained = (name: string): name is Trained => Object.hasOwn(RECIPES, name);
export const recipeOf = (name: Trained): Recipe => RECIPES[name];
export const isPunctuated = (condition: Condition): boolean => !condition.startsWith("nopnx");
export const hasParagraphs = (condition: Condition): boolean => condition.endsWith("pa");

export function familyOf(name: SystemName): Family {
  if ((VARIANTS as readonly string[]).includes(name)) return "parser";
  return isTrained(name) || name === "ensemble" ? "classifier" : "baseline";
}

/** Insertion is for text without punctuation, and the other strategies for text with it. */
export function applies(name: string, condition: Condition): boolean {
  if (name === "paragraphs") return hasParagraphs(condition);
  return !(STRATEGIES as readonly string[]).includes(name) || isPunctuated(condition) !== (name === "insertion");
}
