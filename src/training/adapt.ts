/** Fits an adapter to a user's own sentences, and measures it on some that it held back. */
import { describeModel } from "../load.ts";
import { evidenceAt } from "../model/adapter.ts";
import { ADAPTER_FORMAT, type Adapter } from "../model/adapter-file.ts";
import { diskFolder } from "../model/disk.ts";
import { fitRegression, type Instance, logOdds, type Penalties, regress } from "../model/logistic.ts";
import { flatArcs } from "../pipeline/arcs.ts";
import { Cutter, layoutFor } from "../pipeline/blocks.ts";
import { Networks } from "../pipeline/networks.ts";
import { ownThreshold } from "../pipeline/steering.ts";
import { InputError } from "../text/errors.ts";
import type { Document } from "../tree/document.ts";
import { Random } from "./random.ts";

const FEWEST_SENTENCES = 12;
/** More examples than this are left unread, so that fitting stays under a minute. */
const MOST_TOKENS = 12_000;
const MOST_EASY_GAPS = 1500;
const FOLDS = 4;
const STRENGTHS: Penalties[] = [
  { cues: 2, dense: 3000 },
  { cues: 0.3, dense: 300 },
  { cues: 0.1, dense: 20 },
];

export interface Outcome {
  f1: number;
  errors: number;
}

export interface Adaptation {
  adapter: Adapter;
  /** The sentences whose ends it learnt from, and whether there were more. */
  sentences: number;
  truncated: boolean;
  /** On the examples, each scored by an adapter that had not seen its quarter of them. */
  before: Outcome;
  after: Outcome;
}

type Gap = Instance & { sentence: number };

/** Every gap between tokens inside a paragraph, with whether a sentence ends there. */
async function gapsOf(
  documents: AsyncIterable<Document> | Iterable<Document>,
  networks: Networks,
): Promise<{ gaps: Gap[]; truncated: boolean }> {
  const gaps: Gap[] = [];
  let sentence = 0;
  for await (const { text, sentences } of documents) {
    const ends = new Set(sentences.map(({ end }) => end));
    const cutter = new Cutter(layoutFor({ newlines: "auto", full: false }));
    for (const block of [...cutter.push(text), ...cutter.end()]) {
      if (gaps.length >= MOST_TOKENS) return { gaps, truncated: true };
      const { from, to, closes } = block.excerpt;
      const { encoded, odds } = await flatArcs(networks, block.excerpt, {
        bar: 0,
        full: false,
        commas: false,
        ignoresNewlines: false,
      });
      for (let t = from; t < to; t++) {
        const label = Number(ends.has(block.ends[t - from]));
        if (!closes || t < to - 1) gaps.push({ ...evidenceAt(encoded, t, odds[t]), label, weight: 1, sentence });
        sentence += label;
      }
    }
  }
  return { gaps, truncated: false };
}

/** Most gaps are plainly no boundary, and a weighted sample of those stands for them all. */
function thinned(gaps: Gap[]): Gap[] {
  const isEasy = ({ label, prior }: Gap): boolean => label === 0 && prior < -5;
  const weight = Math.max(1, gaps.filter(isEasy).length / MOST_EASY_GAPS);
  const random = new Random(1);
  return gaps.flatMap((gap) => (!isEasy(gap) ? gap : random.chance(1 / weight) ? { ...gap, weight } : []));
}

/** Each gap's log odds by a regression that was fitted without its fold. */
function heldBack(gaps: Gap[], folds: number, penaltiesFor: (seen: Gap[]) => Penalties): number[] {
  const sentences = [...new Set(gaps.map(({ sentence }) => sentence))];
  const foldOf = new Map(sentences.map((sentence, s) => [sentence, Math.floor((s * folds) / sentences.length)]));
  const regressions = Array.from({ length: folds }, (_, fold) => {
    const seen = gaps.filter(({ sentence }) => foldOf.get(sentence) !== fold);
    return fitRegression(thinned(seen), penaltiesFor(seen));
  });
  return gaps.map((gap) => regress(regressions[foldOf.get(gap.sentence) as number], gap));
}

function bestPenalties(gaps: Gap[]): Penalties {
  const losses = STRENGTHS.map((penalties) =>
    heldBack(gaps, 2, () => penalties).reduce(
      (sum, odds, g) => sum + Math.log1p(Math.exp(gaps[g].label ? -odds : odds)),
      0,
    ),
  );
  return STRENGTHS[losses.indexOf(Math.min(...losses))];
}

function outcome(gaps: Gap[], odds: number[], bar: number): Outcome {
  const right = gaps.filter(({ label }, g) => label === 1 && odds[g] > bar).length;
  const errors = gaps.filter(({ label }, g) => label !== Number(odds[g] > bar)).length;
  return { f1: (200 * right) / Math.max(2 * right + errors, 1), errors };
}

/** `name` is the model to adapt, as `load` takes it. */
export async function adapt(
  documents: AsyncIterable<Document> | Iterable<Document>,
  name?: string,
): Promise<Adaptation> {
  const { parts, model, weights } = await describeModel(name);
  if (parts.manifest.variant === "full-orig")
    throw new InputError(`adapters act on flat arcs, and ${model} has learnt only the full variant`);
  const { gaps, truncated } = await gapsOf(documents, await Networks.open(parts, diskFolder));
  const sentences = new Set(gaps.map(({ sentence }) => sentence)).size;
  if (sentences < FEWEST_SENTENCES)
    throw new InputError(`an adapter needs at least ${FEWEST_SENTENCES} sentences, and there are ${sentences}`);
  if (!gaps.some(({ label }) => label === 1)) {
    throw new InputError(
      "each sentence is a paragraph of its own, so there is no boundary to learn; leave blank lines only between paragraphs",
    );
  }
  const before = outcome(
    gaps,
    gaps.map(({ prior }) => prior),
    logOdds(ownThreshold(parts)),
  );
  const after = outcome(gaps, heldBack(gaps, FOLDS, bestPenalties), 0);
  const adapter = {
    format: ADAPTER_FORMAT,
    model,
    weights,
    ...fitRegression(thinned(gaps), bestPenalties(gaps)),
  } as const;
  return { adapter, sentences, truncated, before, after };
}
