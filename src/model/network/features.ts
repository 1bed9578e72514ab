/**
 * Turns tokens into the integer inputs of the graphs. Training and inference both come through here,
 * so the network never sees text in two ways.
 */
import { UNSPACED_SHAPE } from "../../text/forms.ts";
import type { Speller, Spelling } from "../../text/pieces.ts";
import { Gap } from "../../text/tokens.ts";

/** Consecutive tokens of one paragraph. Its last gap is `Gap.paragraph` if it reaches the paragraph's end. */
export interface Passage {
  forms: string[];
  gaps: ArrayLike<number>;
  /** Whether it begins where its paragraph does. */
  opens: boolean;
}

/** A passage in pieces. `first`, `last` and `slots` have an entry for each token, and the rest for each piece. */
export interface Spelled extends Passage {
  spellings: Spelling[];
  first: number[];
  last: number[];
  /** 0 for a token with pieces of its own, else its place in a piece that covers several graphemes. */
  slots: number[];
  pieces: number[];
  shapes: number[];
  pieceGaps: number[];
}

/** Rows of the feature embedding: shapes come first. */
const GAP_FEATURE = 24;
const INSIDE_TOKEN = 4;
const EDGE_FEATURE = 30;
const LONGEST_GRAPHEME_RUN = 64;
export const LETTERS_EACH_END = 4;
const LETTER_BUCKETS = 1021;

export function spell(speller: Speller, passage: Passage): Spelled {
  const { forms, gaps, opens } = passage;
  const spellings = forms.map((form, t) => speller.spell(form, t === 0 || gaps[t - 1] !== Gap.none));
  const spelled: Spelled = {
    forms,
    gaps,
    opens,
    spellings,
    first: [],
    last: [],
    slots: [],
    pieces: [],
    shapes: [],
    pieceGaps: [],
  };
  const { first, last, slots, pieces, shapes, pieceGaps } = spelled;

  for (let t = 0; t < forms.length; ) {
    const { shape } = spellings[t];
    let end = t + 1;
    let cut: Pick<Spelling, "pieces" | "reach"> = spellings[t];
    if (shape === UNSPACED_SHAPE && speller.spansGraphemes) {
      let letters = spellings[t].letters;
      while (gaps[end - 1] === Gap.none && spellings[end]?.shape === shape && end - t < LONGEST_GRAPHEME_RUN) {
        letters += spellings[end++].letters;
      }
      if (end > t + 1) cut = speller.cut(letters, false);
    }
    const offset = pieces.length;
    for (const piece of cut.pieces) {
      pieces.push(piece);
      shapes.push(shape);
      pieceGaps.push(shape === UNSPACED_SHAPE ? Gap.none : INSIDE_TOKEN);
    }
    pieceGaps[pieces.length - 1] = gaps[end - 1];

    for (let piece = 0, covered = 0, place = 0; t < end; t++) {
      first.push(offset + piece);
      covered += spellings[t].letters.length;
      while (piece < cut.reach.length - 1 && cut.reach[piece] < covered) piece++;
      last.push(offset + piece);
      const endsPiece = cut.reach[piece] <= covered;
      slots.push(endsPiece ? Math.min(place, 3) : 4 + Math.min(place, 3));
      place = endsPiece ? 0 : place + 1;
      if (endsPiece && piece < cut.reach.length - 1) piece++;
    }
  }
  return spelled;
}

/** Whether a script without spaces comes within a few tokens of this one. */
export function nearUnspaced({ spellings }: Spelled, token: number): boolean {
  return spellings.slice(Math.max(token - 4, 0), token + 5).some(({ shape }) => shape === UNSPACED_SHAPE);
}

/** The encoder's inputs for tokens `from` to `to`, between a start and an end piece. */
export interface Window {
  /** [pieces] */
  pieces: Int32Array;
  /** [pieces, 2]: shape and following gap. */
  features: Int32Array;
  /** [tokens, 3]: the token's last piece, the next token's first piece, and the token's slot. */
  arcs: Int32Array;
}

export function windowOf(spelled: Spelled, from: number, to: number, edges: readonly [number, number]): Window {
  const { first, last, slots } = spelled;
  const shift = 1 - first[from];
  const size = last[to - 1] + shift + 2;
  const pieces = new Int32Array(size);
  const features = new Int32Array(2 * size);
  for (let p = 1; p < size - 1; p++) {
    pieces[p] = spelled.pieces[p - shift];
    features[2 * p] = spelled.shapes[p - shift];
    features[2 * p + 1] = GAP_FEATURE + spelled.pieceGaps[p - shift];
  }
  [pieces[0], pieces[size - 1]] = edges;
  features.fill(EDGE_FEATURE + Number(from === 0 && spelled.opens), 0, 2);
  features.fill(EDGE_FEATURE, 2 * size - 2);

  const arcs = new Int32Array(3 * (to - from));
  for (let t = from, at = 0; t < to; t++) {
    arcs[at++] = last[t] + shift;
    arcs[at++] = t + 1 < to ? first[t + 1] + shift : size - 1;
    arcs[at++] = slots[t];
  }
  return { pieces, features, arcs };
}

export const SPLIT_INPUTS = 3 + 2 * LETTERS_EACH_END;

/** The splitter's inputs, [tokens, SPLIT_INPUTS]: first piece, last piece, slot, and the letters at both ends. */
export function splitInputs(spelled: Spelled, from: number, to: number, shift: number): Int32Array {
  const inputs = new Int32Array(SPLIT_INPUTS * (to - from));
  for (let t = from, at = 0; t < to; t++, at += SPLIT_INPUTS) {
    inputs[at] = spelled.first[t] + shift;
    inputs[at + 1] = spelled.last[t] + shift;
    inputs[at + 2] = spelled.slots[t];
    const { letters } = spelled.spellings[t];
    for (let k = 0; k < LETTERS_EACH_END && k < letters.length; k++) {
      inputs[at + 3 + k] = 1 + (letters.charCodeAt(k) % LETTER_BUCKETS);
      inputs[at + 3 + LETTERS_EACH_END + k] = 1 + (letters.charCodeAt(letters.length - 1 - k) % LETTER_BUCKETS);
    }
  }
  return inputs;
}
