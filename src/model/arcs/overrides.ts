/**
 * Everything that overrules the score that a network gave an arc, in the order in which it acts. Boundaries are never
 * moved after decoding, so the networks, this file and the length limits account for every one.
 */
import { isChineseComma } from "../../document/commas.ts";
import { firstIndex, type GapRule, MUST, MUST_NOT } from "../../prose/prose.ts";
import { lineRules } from "../../prose/typography/lines.ts";
import type { Block, Scored } from "../../runtime/blocks.ts";
import { Gap, LONGEST_RUN, splitsGrapheme } from "../../text/tokens.ts";
import { ALWAYS, NEVER } from "../../tree/flat.ts";
import { evidenceAt } from "../adapter/adapter.ts";
import type { Adapter } from "../adapter/file.ts";
import { logit, regress } from "../adapter/logistic.ts";
import type { Encoded } from "../network/network.ts";
import { nearUnspaced, type Passage } from "../network/sequence.ts";
import type { SegmentSettings } from "./settings.ts";
import type { View } from "./view.ts";

/** Adds rules to the shifts of tokens that end at these offsets. A later `MUST` or `MUST_NOT` overrules an earlier one. */
function applyRules(shifts: Float32Array, ends: number[], rules: GapRule[]): void {
  for (const { start, end, shift } of rules) {
    for (let t = firstIndex(ends, (at) => at > start); ends[t] <= end; t++)
      shifts[t] = Number.isFinite(shift) ? shifts[t] + shift : shift;
  }
}

const STOP = /^[\p{Sentence_Terminal}…]/u;
const PAUSE = /^[,;:،؛，；：、]/;
const WORD = /[\p{L}\p{N}]/u;
/** Greek asks with a semicolon, and Armenian is often typed with a colon for its full stop. */
const BORROWED_STOP = /\p{sc=Greek}[;\u037e]$|\p{sc=Armenian}:$/u;

/** For `stopsOnly`: a sentence may end only in the marks after a stop, or at the end of a line that has no comma there. */
function forbidUnstopped(shifts: Float32Array, { forms, gaps }: Passage, places: number[]): void {
  let stopped = false;
  for (const [t, form] of forms.entries()) {
    const isStop = STOP.test(form) || (form.length === 1 && BORROWED_STOP.test(forms[t - 1] + form));
    const isPause = !isStop && PAUSE.test(form);
    stopped = isStop || (stopped && !isPause && !WORD.test(form));
    if (!stopped && (isPause || gaps[t] < Gap.newline)) shifts[places[t]] = MUST_NOT;
  }
}

/** For each written token, what options, typography and the reader add to the logit after it. It acts before the cascade. */
export function shiftsOf(view: View, { stopsOnly, ignoresNewlines }: SegmentSettings): Float32Array {
  const { excerpt, written, shown, places } = view;
  const shifts = new Float32Array(written.forms.length);
  if (stopsOnly) forbidUnstopped(shifts, shown, places);
  applyRules(shifts, written.ends, [...view.unbroken, ...lineRules(excerpt, ignoresNewlines)]);
  // A paragraph's end is a boundary, unless its reader knows better.
  if (excerpt.closes) shifts[excerpt.to - 1] = MUST;
  applyRules(shifts, written.ends, excerpt.rules ?? []);
  return shifts;
}

/** A forbidden boundary is this unlikely or more. A length limit can still force one, at the likeliest of them. */
const FORBIDDEN = -30;

export function shifted(logit: number, shift: number): number {
  if (shift === MUST) return ALWAYS;
  return shift === MUST_NOT ? FORBIDDEN + Math.min(logit, 0) : logit + shift;
}

/**
 * For the `commas` option: the logit that token `t` is a Chinese comma between complete clauses, shifted so that it
 * compares with a sentence's. It is -Infinity for any other token.
 */
export function clauseLogit({ sequence, logits }: Encoded, t: number, commaThreshold: number): number {
  const isCandidate = isChineseComma(sequence.forms[t]) && nearUnspaced(sequence, t);
  return isCandidate ? logits[2 * t + 1] - logit(commaThreshold) : -Infinity;
}

/** Inside an aside, or inside a word so long that it is several tokens, only a length limit should end a sentence. */
const INSIDE_WORD = -50;

/**
 * From the logits of the shown tokens to those of the written ones. It applies a user's adapter, then the shifts, and
 * then the rules that hold whatever any model says.
 */
export function overrideLogits(
  shown: Float32Array,
  encoded: Encoded,
  view: View,
  shifts: Float32Array,
  adapter?: Adapter,
): Float32Array {
  const { excerpt, written, places } = view;
  const { starts, ends } = written;
  const logits = new Float32Array(ends.length).fill(INSIDE_WORD);
  for (let t = 0; places[t] < excerpt.to; t++)
    logits[places[t]] = adapter ? regress(adapter, evidenceAt(encoded, t, shown[t])) : shown[t];
  for (let t = 0; t < excerpt.to; t++) {
    logits[t] = shifted(logits[t], shifts[t]);
    if (excerpt.closes && t === excerpt.to - 1) break;
    if (ends[t] - starts[t] >= LONGEST_RUN && ends[t] === starts[t + 1]) logits[t] = INSIDE_WORD;
    if (splitsGrapheme(excerpt.text, ends[t], starts[t + 1] ?? ends[t])) logits[t] = NEVER;
  }
  return logits;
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
