/**
 * From the punctuator's logits to a choice for each token. A thread does not know where the decoder will end
 * sentences, so it chooses both the mark for if one ends at the token, and the mark for if none does.
 */

import type { Excerpt } from "../../runtime/blocks.ts";
import { LETTER_CASES, MARK_CLASSES } from "../../text/punctuation.ts";
import { tokenize } from "../../text/tokens.ts";
import type { Encoded } from "../network/network.ts";
import { PUNCTUATION_SIZE } from "./logits.ts";

/**
 * The bits of a choice. Without any, a token keeps its case, and takes a stop or nothing. `runsOn` says that even at a
 * boundary, a comma is likelier than a final mark.
 */
export const Choice = { comma: 1, enumeration: 2, question: 4, capitalised: 8, capitals: 16, runsOn: 32 } as const;

const [ENUMERATION, COMMA, COLON, SEMICOLON, STOP, EXCLAMATION, QUESTION] = (
  ["enumeration", "comma", "colon", "semicolon", "stop", "exclamation", "question"] as const
).map((name) => MARK_CLASSES.indexOf(name));
const CASE_CHOICES = LETTER_CASES.map((name) => (name === "lower" ? 0 : Choice[name]));

/** F1 is highest when a mark is written wherever its probability is above about half of that F1. */
const COMMA_THRESHOLD = 0.3;
/** Where a mark of some kind is this likely and no sentence ends, a reader still needs a comma. */
const BREAK_THRESHOLD = 0.75;

const odds = new Float64Array(MARK_CLASSES.length);

function choose(logits: Float32Array, at: number): number {
  let all = 0;
  for (let mark = 0; mark < odds.length; mark++) all += odds[mark] = Math.exp(logits[at + mark] - logits[at]);
  const commas = odds[ENUMERATION] + odds[COMMA] + odds[COLON];
  const stops = odds[SEMICOLON] + odds[STOP] + odds[EXCLAMATION];
  let choice = odds[QUESTION] > stops ? Choice.question : 0;
  if (commas > stops + odds[QUESTION]) choice |= Choice.runsOn;
  if (commas > COMMA_THRESHOLD * all || commas + stops + odds[QUESTION] > BREAK_THRESHOLD * all)
    choice |= odds[ENUMERATION] > odds[COMMA] ? Choice.enumeration : Choice.comma;
  const cases = at + MARK_CLASSES.length;
  let best = 0;
  for (let c = 1; c < LETTER_CASES.length; c++) if (logits[cases + c] > logits[cases + best]) best = c;
  return choice | CASE_CHOICES[best];
}

/** The choices for an excerpt's own tokens. One that the network was not shown, such as a citation, takes no comma. */
export function choosePunctuation({ sequence, punctuation }: Encoded, excerpt: Excerpt): Uint8Array | undefined {
  if (punctuation === undefined) return undefined;
  const { ends } = tokenize(excerpt.text);
  const choices = new Uint8Array(excerpt.to);
  for (let t = 0, shown = 0; t < excerpt.to; t++) {
    const isShown = sequence.ends[shown] === ends[t];
    choices[t] = isShown
      ? choose(punctuation, PUNCTUATION_SIZE * shown++)
      : choices[t - 1] & (Choice.question | Choice.runsOn);
  }
  return choices.slice(excerpt.from);
}
