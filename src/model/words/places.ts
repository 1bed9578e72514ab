/** Where words lie among tokens: the splitter's labels, and the word stage's inputs. */

import type { Word } from "../../document/document.ts";
import { normalize, offsetOfLetters } from "../../text/forms.ts";
import type { PieceTokenizer } from "../../text/pieces.ts";
import { Gap } from "../../text/tokens.ts";
import { LETTERS_EACH_END } from "../network/features.ts";
import type { Offsets, Sequence } from "../network/sequence.ts";

/** A word runs from letter `from` of token `first` to letter `to` of token `last`, counting normalised letters. */
export interface WordPlace {
  first: number;
  last: number;
  from: number;
  /** Infinity if the word takes the rest of its last token. */
  to: number;
  /** Only for a word that is not spelt out in its token, like `de` in French `du`. */
  form?: string;
  /** Its UPOS tag, if that was given. */
  tag?: string;
  /** For a word that the splitter found, whether the next is in the same multiword token. */
  joined?: boolean;
}

/** A word's normalised letters. Those of a contraction are its form's. */
export function lettersOf({ tokens }: Sequence, { first, last, from, to, form }: WordPlace): string {
  if (form !== undefined && from === 0 && to === Infinity) return normalize(form);
  let letters = "";
  for (let t = first; t <= last; t++)
    letters += tokens[t].letters.slice(t === first ? from : 0, t === last ? to : Infinity);
  return letters;
}

/** A word as the text has it. */
export function writtenOf({ forms, gaps }: Sequence, { first, last, from, to }: WordPlace): string {
  let written = "";
  for (let t = first; t < last; t++) written += gaps[t] === Gap.none ? forms[t] : `${forms[t]} `;
  written += to === Infinity ? forms[last] : forms[last].slice(0, offsetOfLetters(forms[last], to));
  return from === 0 ? written : written.slice(offsetOfLetters(forms[first], from));
}

/** What follows a token: a new written word, more of the same word, or another word of the same multiword token. */
export const Link = { apart: 0, sameWord: 1, sameMultiword: 2 } as const;

/** A token can be cut after any of its first four letters, and before any of its last four. */
export const CUT_SLOTS = 2 * LETTERS_EACH_END;

/** The cut that a slot stands for in a token of this length, or 0. A cut near both ends has two slots. */
export function cutOfSlot(slot: number, length: number): number {
  const cut = slot < LETTERS_EACH_END ? slot + 1 : length - 1 - (slot - LETTERS_EACH_END);
  return cut > 0 && cut < length ? cut : 0;
}

/** A word's offsets into a text, with its form if the text does not spell it. */
export interface WordSpan {
  start: number;
  end: number;
  form?: string;
  tag?: string;
}

/** The spans of words within a text that starts at `offset` of their document. */
export function wordSpans(text: string, words: Word[], offset = 0): WordSpan[] {
  return words.map(({ start = offset, end = offset, form, upos }) => {
    const spelt = text.slice(start - offset, end - offset) === form;
    return { start: start - offset, end: end - offset, form: spelt ? undefined : form, tag: upos };
  });
}

/** Places words, given in order as offsets into the tokenised text. */
export function placeWords(text: string, { starts, ends }: Offsets, words: WordSpan[]): WordPlace[] {
  let first = 0;
  return words.map(({ start, end, form, tag }) => {
    while (first < ends.length - 1 && ends[first] <= start) first++;
    let last = first;
    while (last < ends.length - 1 && starts[last + 1] < end) last++;
    const from = start <= starts[first] ? 0 : normalize(text.slice(starts[first], start)).length;
    const to = end >= ends[last] ? Infinity : normalize(text.slice(starts[last], end)).length;
    return { first, last, from, to, form, tag };
  });
}

/** A word's place in its sentence, as the word stage is told it. */
export const Position = { unknown: 0, inside: 1, first: 2, last: 3, only: 4 } as const;

export function positionOf(isFirst: boolean, isLast: boolean): number {
  return Position.inside + Number(isFirst) + 2 * Number(isLast);
}

export interface WordInputs {
  /** [words, 4]: first and last overlapping piece, which part of its tokens the word is, and its `Position`. */
  words: Int32Array;
  /** [words, 2]: the first and last piece of the word, when it is cut on its own. */
  own: Int32Array;
}

export function wordInputs(
  tokenizer: PieceTokenizer,
  sequence: Sequence,
  places: WordPlace[],
  positions: ArrayLike<number>,
  shift: number,
): WordInputs {
  const words = new Int32Array(4 * places.length);
  const own = new Int32Array(2 * places.length);
  places.forEach(({ first, last, from, to, form }, w) => {
    const head = sequence.tokens[first];
    const tail = sequence.tokens[last];
    const cutBefore = from > 0;
    const cutAfter = to < tail.letters.length;
    let skipped = 0;
    while (cutBefore && skipped < head.ends.length - 1 && head.ends[skipped] <= from) skipped++;
    let dropped = 0;
    while (cutAfter && dropped < tail.ends.length - 1 && tail.ends[tail.ends.length - 2 - dropped] >= to) dropped++;
    words[4 * w] = Math.min(sequence.first[first] + skipped, sequence.last[first]) + shift;
    words[4 * w + 1] = Math.max(sequence.last[last] - dropped, sequence.first[last]) + shift;
    words[4 * w + 2] = Number(cutBefore) + 2 * Number(cutAfter) + 4 * Math.min(last - first, 3);
    words[4 * w + 3] = positions[w];

    // A word that has its own part of a token is read as it is written there, since it is respelt only after parsing.
    if (cutBefore || cutAfter ? first === last : form !== undefined) {
      const { pieces } = tokenizer.piecesOf(
        cutBefore || cutAfter ? head.letters.slice(from, to) : (form as string),
        true,
      );
      own[2 * w] = pieces[0];
      own[2 * w + 1] = pieces[pieces.length - 1];
    } else {
      own[2 * w] = cutBefore ? tokenizer.piecesOf(head.letters.slice(from), true).pieces[0] : head.pieces[0];
      own[2 * w + 1] = tail.pieces[tail.pieces.length - 1 - dropped];
    }
  });
  return { words, own };
}
