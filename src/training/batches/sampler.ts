/** Draws noisy windows from the corpora. A round of batches depends on nothing but the seed and its number. */

import { Random } from "../../random.ts";
import { variantOf } from "../../tree/variants.ts";
import { type Corpus, markUnit } from "../data/corpus.ts";
import { isMark, type Marked, UNKNOWN } from "../data/marked.ts";
import { carriedLogits } from "../data/scored.ts";
import { withAdditions, withList } from "../noise/additions.ts";
import { chooseLines, joinLines, wrapped } from "../noise/lines.ts";
import { unpunctuated, without, withSloppyPunctuation } from "../noise/punctuation.ts";
import { respell } from "../noise/spelling.ts";
import type { Plan } from "../options.ts";
import { frameOf } from "./batch.ts";
import type { Example, ExampleBuilder, Excerpt } from "./example.ts";
import { LONGEST_WINDOW, wholeSentences } from "./sweep.ts";

export const BATCHES_A_ROUND = 8;

/** Short windows serve short inputs and the cascade. The weights count windows, so most pieces lie in long ones. */
const WINDOWS = [
  { weight: 2, low: 2, high: 24 },
  { weight: 3, low: 24, high: 64 },
  { weight: 3, low: 64, high: 144 },
  { weight: 1, low: 144, high: LONGEST_WINDOW },
];

export class Sampler {
  constructor(
    private readonly corpora: Corpus[],
    private readonly builder: ExampleBuilder,
    private readonly plan: Plan,
  ) {}

  round(number: number): Uint8Array[] {
    const random = new Random(this.plan.seed, number);
    const examples: Example[] = [];
    let pieces = 0;
    while (pieces < BATCHES_A_ROUND * this.plan.batch || examples.length < BATCHES_A_ROUND) {
      const example = this.example(random);
      if (example === undefined) continue;
      examples.push(example);
      pieces += example.pieces.length;
    }
    // Windows of like length go together, so that a batch has little padding.
    examples.sort((a, b) => b.pieces.length - a.pieces.length);
    const batches: Example[][] = [];
    for (let left = BATCHES_A_ROUND; left > 0; left--) {
      const batch: Example[] = [];
      for (const goal = pieces - pieces / left; examples.length >= left && (batch.length === 0 || pieces > goal); ) {
        batch.push(examples.shift() as Example);
        pieces -= batch[batch.length - 1].pieces.length;
      }
      batches.push(batch);
    }
    return random.shuffled(batches).map((batch) => frameOf(batch));
  }

  /** Consecutive units from a random place, now and then with one from another corpus between them. */
  private draw(corpus: Corpus, size: number, mixes: boolean, random: Random): Marked[] {
    const variant = variantOf(this.plan.variant);
    const tokens: Marked[] = [];
    const jumps = corpus.source.shuffled && random.chance(0.6);
    for (
      let at = random.between(0, corpus.units.length - 1);
      tokens.length < size;
      at = jumps ? random.between(0, corpus.units.length - 1) : (at + 1) % corpus.units.length
    ) {
      const guest = mixes && random.chance(0.4) ? random.weighted(this.corpora) : undefined;
      const unit = guest ? random.pick(guest.units) : corpus.units[at];
      for (const token of markUnit(guest ?? corpus, unit, variant)) tokens.push(token);
    }
    return tokens;
  }

  private example(random: Random): Example | undefined {
    const { low, high } = random.weighted(WINDOWS);
    const limit = random.between(low, high);
    const corpus = random.weighted(this.corpora);
    const noisy = random.chance(this.plan.noise);
    let opens = random.chance(0.5);
    let tokens = this.draw(corpus, limit + (opens ? 0 : 40), noisy && random.chance(0.04), random);
    const skipped = opens ? 0 : random.between(0, Math.max(0, tokens.length - limit));
    // A long paragraph is mostly met in its middle, which may be a sentence's start.
    const start = opens && random.chance(0.5) ? random.between(0, Math.max(0, tokens.length - limit)) : 0;
    const from = opens ? tokens.findLastIndex((token, t) => t < start && token.boundary === 1) + 1 : skipped;
    opens ||= from === 0 && random.chance(0.5);
    tokens = tokens.slice(from, from + Math.ceil(limit * 1.2) + 4);

    const clean = tokens.map((token) => ({ ...token }));
    tokens.forEach((token, t) => {
      token.origins = [t];
    });
    tokens = noisy ? addNoise(tokens, corpus, random) : tokens;
    if (!noisy && !corpus.hasParagraphs) joinLines(tokens, corpus.joiner);
    const { dropped } = corpus.source;
    if (dropped) tokens = without(tokens, (token) => isMark(token) && random.chance(dropped));
    if (tokens.length === 0) return undefined;

    const { last } = this.builder.sequenceOf({ tokens, opens, closes: false });
    const fitting = Math.max(1, last.findLastIndex((piece) => piece < limit) + 1);
    const ending = random.chance(0.55)
      ? tokens.findLastIndex((token, t) => t < fitting && token.boundary === 1) + 1
      : 0;
    tokens = tokens.slice(0, ending || fitting);
    const hidesSentences = random.chance(0.5) || this.plan.wholeDocuments === true;
    const example = this.builder.build({ tokens, opens, closes: ending > 0 }, hidesSentences);
    example.logits = carriedLogits(clean, tokens);
    return this.plan.teacher && this.plan.teacherReads === "clean" && typeof corpus.units[0].content === "string"
      ? { ...example, ...this.cleanView({ tokens: clean, opens, closes: false }, tokens) }
      : example;
  }

  /** The text before noise, for the teacher, and for each of its tokens the noisy token that took over its gap. */
  private cleanView(clean: Excerpt, noisy: Marked[]): Example {
    const successors = clean.tokens.map(() => UNKNOWN);
    noisy.slice(0, -1).forEach(({ origins }, t) => {
      for (const origin of origins) successors[origin] = t;
    });
    const { last } = this.builder.sequenceOf(clean);
    const end = Math.min(
      successors.findLastIndex((successor) => successor >= 0) + 12,
      last.findLastIndex((piece) => piece < 2 * LONGEST_WINDOW - 8) + 1,
    );
    const { pieces, features, arcs } = this.builder.inputs(
      this.builder.sequenceOf({ ...clean, tokens: clean.tokens.slice(0, end) }),
    );
    return { cleanpieces: pieces, cleanfeatures: features, cleanarcs: arcs, successors: successors.slice(0, end) };
  }
}

function addNoise(given: Marked[], { source, joiner }: Corpus, random: Random): Marked[] {
  const bare = random.chance(source.unpunctuated);
  let tokens = given;
  if (bare && random.chance(0.6)) joinLines(tokens, joiner);
  else chooseLines(tokens, joiner, random);
  if (bare) tokens = unpunctuated(tokens, joiner, random);
  else tokens = withList(withSloppyPunctuation(withAdditions(tokens, source.language, random), random), random);
  respell(tokens, bare, random);
  return wrapped(tokens, random);
}

const MOST_DEV_TOKENS = 20_000;

/** A development corpus in fixed windows without its paragraphs: as written, and if it is to be learnt so, unpunctuated. */
export function devFrames(corpus: Corpus, name: string, builder: ExampleBuilder, plan: Plan): Uint8Array[] {
  const conditions = plan.noise > 0 && corpus.source.unpunctuated > 0 ? [name, `${name} unpunctuated`] : [name];
  return conditions.flatMap((dev) => {
    let tokens: Marked[] = [];
    for (const unit of corpus.units) {
      if (tokens.length >= MOST_DEV_TOKENS) break;
      tokens.push(...markUnit(corpus, unit, variantOf(plan.variant)).slice(0, MOST_DEV_TOKENS));
    }
    if (plan.noise > 0 || !corpus.hasParagraphs) joinLines(tokens, corpus.joiner);
    if (dev !== name) tokens = without(tokens, isMark);
    const examples = wholeSentences(tokens, builder, plan);
    const perBatch = 32;
    return Array.from({ length: Math.ceil(examples.length / perBatch) }, (_, b) =>
      frameOf(examples.slice(b * perBatch, (b + 1) * perBatch), { dev }),
    );
  });
}
