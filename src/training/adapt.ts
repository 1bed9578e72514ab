/** Fits an adapter to a user's own sentences, and measures it on some that it held back. */
import pMap from "p-map";
import { InputError } from "../errors.ts";
import { ADAPTER_FORMAT, type Adapter } from "../model/adapter/file.ts";
import { fitRegression, type Instance, logit, type Penalties, regress } from "../model/adapter/logistic.ts";
import { defaultThreshold } from "../model/arcs/settings.ts";
import { describeModel, load } from "../pipeline/load.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { Random } from "../random.ts";
import type { Block } from "../runtime/blocks.ts";
import {
  bundledModelOf,
  type ExampleBlock,
  type ExampleSource,
  gapCount,
  isAdapter,
  takeExamples,
} from "./examples.ts";

const FEWEST_SENTENCES = 12;
const MOST_EASY_GAPS = 1500;
const FOLDS = 4;
const STRENGTHS: Penalties[] = [
  { cues: 2, dense: 3000 },
  { cues: 0.3, dense: 300 },
  { cues: 0.1, dense: 20 },
];

export interface Accuracy {
  f1: number;
  errors: number;
}

export interface Adaptation {
  adapter: Adapter;
  /** The sentences whose ends it learnt from, and whether there were more. */
  sentences: number;
  truncated: boolean;
  /** On the examples, each scored by an adapter that had not seen its quarter of them. */
  before: Accuracy;
  after: Accuracy;
  /** Whether it is worth using. */
  helps: boolean;
}

export interface AdaptOptions {
  /** The threads that read the examples, as for `load`. */
  threads?: number;
  /** `fraction` goes from 0 to 1 within each task. */
  onProgress?: (event: { task: string; fraction: number }) => void;
}

/** Fewer errors are not enough: an adapter that stops finding boundaries may make fewer, and lose F1. */
export const improves = (before: Accuracy, after: Accuracy): boolean =>
  after.f1 > before.f1 && after.errors <= before.errors;

type Gap = Instance & { sentence: number };

/** Every gap between tokens inside a paragraph, with whether a sentence ends there. */
async function gapsOf(blocks: ExampleBlock[], model: Pipeline, onRead: () => void): Promise<Gap[]> {
  const read = ({ excerpt }: Block) => model.submit({}, model.cost(excerpt.text, "segment"), "evidence", excerpt);
  const evidence = await pMap(blocks, ({ block }) => read(block).finally(onRead), { concurrency: 64 });
  const gaps: Gap[] = [];
  let sentence = 0;
  for (const [e, { block, ends }] of blocks.entries()) {
    for (const [t, seen] of evidence[e].entries()) {
      const label = Number(ends.has(block.ends[t]));
      if (t < gapCount(block)) gaps.push({ ...seen, label, weight: 1, sentence });
      sentence += label;
    }
  }
  return gaps;
}

/** Most gaps are plainly no boundary, and a weighted sample of those stands for them all. */
function thinned(gaps: Gap[]): Gap[] {
  const isEasy = ({ label, prior }: Gap): boolean => label === 0 && prior < -5;
  const weight = Math.max(1, gaps.filter(isEasy).length / MOST_EASY_GAPS);
  const random = new Random(1);
  return gaps.flatMap((gap) => (!isEasy(gap) ? gap : random.chance(1 / weight) ? { ...gap, weight } : []));
}

/** Each gap's logit by a regression that was fitted without its fold. */
function heldBack(gaps: Gap[], folds: number, penaltiesFor: (seen: Gap[]) => Penalties): number[] {
  const sentences = [...new Set(gaps.map(({ sentence }) => sentence))];
  const foldOf = new Map(sentences.map((sentence, s) => [sentence, Math.floor((s * folds) / sentences.length)]));
  const regressions = Array.from({ length: folds }, (_, fold) => {
    const seen = gaps.filter(({ sentence }) => foldOf.get(sentence) !== fold);
    return fitRegression(thinned(seen), penaltiesFor(seen));
  });
  return gaps.map((gap) => regress(regressions[foldOf.get(gap.sentence) as number], gap));
}

function bestPenalties(gaps: Gap[], onTried: () => void): Penalties {
  const losses = STRENGTHS.map((penalties) => {
    const scored = heldBack(gaps, 2, () => penalties);
    onTried();
    return scored.reduce((sum, score, g) => sum + Math.log1p(Math.exp(gaps[g].label ? -score : score)), 0);
  });
  return STRENGTHS[losses.indexOf(Math.min(...losses))];
}

function accuracyOf(gaps: Gap[], logits: number[], thresholdLogit: number): Accuracy {
  const right = gaps.filter(({ label }, g) => label === 1 && logits[g] > thresholdLogit).length;
  const errors = gaps.filter(({ label }, g) => label !== Number(logits[g] > thresholdLogit)).length;
  return { f1: (200 * right) / Math.max(2 * right + errors, 1), errors };
}

/** `given` names the model to adapt, as `load` takes it. An adapter is fitted again to the examples that it holds. */
export async function adapt(
  source: ExampleSource,
  given?: string,
  { threads, onProgress }: AdaptOptions = {},
): Promise<Adaptation> {
  const { examples, blocks, truncated } = await takeExamples(source);
  const name = given ?? (isAdapter(source) ? bundledModelOf(source) : undefined);
  const { spec, model, weights } = await describeModel(name);
  if (spec.manifest.variant === "full-orig")
    throw new InputError(`adapters act on flat arcs, and ${model} has learnt only the full variant`);
  /** Announces a task, and gives the function to call after each of its steps. */
  const begin = (task: string, steps: number): (() => void) => {
    let done = 0;
    onProgress?.({ task, fraction: 0 });
    return () => onProgress?.({ task, fraction: ++done / steps });
  };
  const onRead = begin("reading the examples", blocks.length);
  const pipeline = (await load(name, { threads })) as Pipeline;
  const gaps = await gapsOf(blocks, pipeline, onRead).finally(() => pipeline.close());
  const sentences = new Set(gaps.map(({ sentence }) => sentence)).size;
  if (sentences < FEWEST_SENTENCES)
    throw new InputError(`an adapter needs at least ${FEWEST_SENTENCES} sentences, and there are ${sentences}`);
  if (!gaps.some(({ label }) => label === 1)) {
    throw new InputError(
      "each sentence is a paragraph of its own, so there is no boundary to learn; leave blank lines only between paragraphs",
    );
  }
  const before = accuracyOf(
    gaps,
    gaps.map(({ prior }) => prior),
    logit(defaultThreshold(spec)),
  );
  const onTried = begin("fitting the adapter", (FOLDS + 1) * STRENGTHS.length);
  const penaltiesFor = (seen: Gap[]): Penalties => bestPenalties(seen, onTried);
  const after = accuracyOf(gaps, heldBack(gaps, FOLDS, penaltiesFor), 0);
  const adapter = {
    format: ADAPTER_FORMAT,
    model,
    weights,
    ...fitRegression(thinned(gaps), penaltiesFor(gaps)),
    examples,
  } as const;
  return { adapter, sentences, truncated, before, after, helps: improves(before, after) };
}
