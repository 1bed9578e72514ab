/** Windows of whole sentences as they are written, each sentence in one. */
import { Random } from "../../random.ts";
import { Gap } from "../../text/tokens.ts";
import { variantOf } from "../../tree/variants.ts";
import { type Corpus, markUnit } from "../data/corpus.ts";
import type { Marked } from "../data/marked.ts";
import { joinLines } from "../noise/lines.ts";
import type { Plan } from "../options.ts";
import { frameOf } from "./batch.ts";
import type { Example, ExampleBuilder } from "./example.ts";

export const LONGEST_WINDOW = 254;
const MOST_UNITS_A_WINDOW = 6;

/** Cuts tokens into the longest windows that end with a sentence. It empties `tokens`. */
export function wholeSentences(tokens: Marked[], builder: ExampleBuilder, { variant }: Plan): Example[] {
  const examples: Example[] = [];
  while (tokens.length > 0) {
    const { last } = builder.sequenceOf({ tokens: tokens.slice(0, LONGEST_WINDOW), opens: true, closes: false });
    const fitting = last.findLastIndex((piece) => piece < LONGEST_WINDOW) + 1;
    const ending = tokens.findLastIndex((token, t) => t < fitting && token.boundary === 1) + 1;
    const window = tokens.splice(0, ending || fitting);
    window[window.length - 1].gap = Gap.space;
    examples.push(builder.build({ tokens: window, opens: true, closes: true }, variantOf(variant) === "full-orig"));
  }
  return examples;
}

/**
 * A corpus's windows, up to its limit of pieces. They depend on nothing but its text, and a higher limit only adds more,
 * so that the vectors that one run has kept serve the next.
 */
function sweepCorpus(corpus: Corpus, builder: ExampleBuilder, plan: Plan): Example[] {
  const random = new Random(0);
  const runs: Corpus["units"][] = [];
  for (let at = 0; at < corpus.units.length; at += runs[runs.length - 1].length)
    runs.push(corpus.units.slice(at, at + random.between(1, MOST_UNITS_A_WINDOW)));
  const examples: Example[] = [];
  let left = corpus.source.pieces ?? Infinity;
  for (const run of random.shuffled(runs)) {
    if (left <= 0) break;
    const tokens = run.flatMap((unit) => markUnit(corpus, unit, variantOf(plan.variant)));
    joinLines(tokens, corpus.joiner);
    for (const example of wholeSentences(tokens, builder, plan)) {
      examples.push(example);
      left -= example.pieces.length;
    }
  }
  return examples;
}

/** Batches in which windows of like length go together, whatever their corpus. */
export function sweepFrames(corpora: Corpus[], builder: ExampleBuilder, plan: Plan, header?: object): Uint8Array[] {
  const examples = new Random(plan.seed)
    .shuffled(corpora.flatMap((corpus) => sweepCorpus(corpus, builder, plan)))
    .sort((a, b) => (a.pieces.length >> 6) - (b.pieces.length >> 6));
  const batches: Example[][] = [];
  let pieces = Infinity;
  for (const example of examples) {
    if (pieces >= plan.batch) {
      batches.push([]);
      pieces = 0;
    }
    batches[batches.length - 1].push(example);
    pieces += example.pieces.length;
  }
  return batches.map((batch) => frameOf(batch, header));
}
