/**
 * Everything that overrules the score that a network gave an arc, in the order in which it acts. Boundaries are never
 * moved after decoding, so the networks, this file and the length limits account for every one.
 */
import { isChineseComma } from "../../document/commas.ts";
import { MUST_NOT } from "../../prose/prose.ts";
import type { Block, Excerpt, Scored } from "../../runtime/blocks.ts";
import { LONGEST_RUN, splitsGrapheme } from "../../text/tokens.ts";
import { ALWAYS, NEVER } from "../../tree/flat.ts";
import { evidenceAt } from "../adapter/adapter.ts";
import type { Adapter } from "../adapter/file.ts";
import { logit, regress } from "../adapter/logistic.ts";
import type { Encoded } from "../network/network.ts";
import { nearUnspaced } from "../network/sequence.ts";
import type { Alphabet } from "./alphabet.ts";
import { bulletsOf } from "./bullets.ts";
import { shifted } from "./steering.ts";

/** How far a logit is lowered after a bullet, or between words that the model cannot read. */
const PENALTY = 6;

/** Corrects the encoder's logits where it is known to be wrong. It acts before the cascade, which then need not look. */
export function correctKnownErrors({ sequence, logits }: Encoded, alphabet?: Alphabet): void {
  const discourage = (t: number): void => {
    logits[2 * t] = Math.min(logits[2 * t] - PENALTY, -PENALTY);
  };
  for (const [first, last] of bulletsOf(sequence)) {
    if (first > 0) logits[2 * first - 2] = Math.max(logits[2 * first - 2], logits[2 * last]);
    for (let t = first; t <= last; t++) discourage(t);
  }
  alphabet?.unreadableGaps(sequence).forEach(discourage);
}

/**
 * For the `commas` option: the logit that token `t` is a Chinese comma between complete clauses, shifted so that it
 * compares with a sentence's. It is -Infinity for any other token.
 */
export function clauseLogit({ sequence, logits }: Encoded, t: number, commaThreshold: number): number {
  const isCandidate = isChineseComma(sequence.forms[t]) && nearUnspaced(sequence, t);
  return isCandidate ? logits[2 * t + 1] - logit(commaThreshold) : -Infinity;
}

/** A very long word is cut into several tokens. Only a length limit should end a sentence between them. */
const INSIDE_WORD = -50;

/** Applies a user's adapter, then a reader's `shifts`, and then the rules that hold whatever any model says. */
export function overrideLogits(
  logits: Float32Array,
  encoded: Encoded,
  excerpt: Excerpt,
  shifts: Float32Array,
  adapter?: Adapter,
): void {
  const { starts, ends } = encoded.sequence;
  for (let t = 0; t < excerpt.to; t++) {
    if (adapter) logits[t] = regress(adapter, evidenceAt(encoded, t, logits[t]));
    logits[t] = shifted(logits[t], shifts[t]);
    if (ends[t] - starts[t] >= LONGEST_RUN && ends[t] === starts[t + 1]) logits[t] = INSIDE_WORD;
    if (splitsGrapheme(excerpt.text, ends[t], starts[t + 1] ?? ends[t])) logits[t] = NEVER;
  }
  // Only a block of code runs on over a blank line.
  if (excerpt.closes && shifts[excerpt.to - 1] !== MUST_NOT) logits[excerpt.to - 1] = ALWAYS;
}

/** For the `presegmented` option, in place of a network's logits: a sentence ends only where its line does. */
export function presegmentedLogits({ ends, excerpt }: Block): Float32Array {
  return new Float32Array(ends.length).fill(NEVER).fill(excerpt.closes ? ALWAYS : NEVER, -1);
}

/**
 * A model can be surer that no sentence ends at a comma than between two words. But where a length limit forces a cut,
 * the comma is the better place, so its negative score is scaled by this. It stays negative, so it adds no boundary.
 */
const COMMA_SCALE = 0.25;
const COMMA = /^([,;:]\s|[،؛，；：、])/;

/** The scores that the decoder adds up: each logit less the threshold's, so that a positive one is a boundary. */
export function rootArcScores(block: Block & Scored<unknown>, thresholdLogit: number): Float64Array {
  const { logits, starts, ends, offset, excerpt } = block;
  const scores = new Float64Array(logits.length);
  for (let t = 0; t < logits.length; t++) {
    scores[t] = logits[t] - thresholdLogit;
    const at = starts[t] - offset;
    if (scores[t] < 0 && ends[t] - starts[t] === 1 && COMMA.test(excerpt.text.slice(at, at + 2)))
      scores[t] *= COMMA_SCALE;
  }
  return scores;
}
