/** The integer inputs of the encoder and the splitter. Training builds them here too, so a network never sees text in two ways. */
import type { Sequence } from "./sequence.ts";

/** Rows of the feature embedding: shapes come first. */
const GAP_FEATURE = 24;
const EDGE_FEATURE = 30;
export const LETTERS_EACH_END = 4;
const LETTER_BUCKETS = 1021;

/** The encoder's inputs for tokens `from` to `to`, between a start and an end piece. */
export interface Window {
  /** [pieces] */
  pieces: Int32Array;
  /** [pieces, 2]: shape and following gap. */
  features: Int32Array;
  /** [tokens, 3]: the token's last piece, the next token's first piece, and the token's slot. */
  arcs: Int32Array;
}

export function windowOf(sequence: Sequence, from: number, to: number, edges: readonly [number, number]): Window {
  const { first, last, slots } = sequence;
  const shift = 1 - first[from];
  const size = last[to - 1] + shift + 2;
  const pieces = new Int32Array(size);
  const features = new Int32Array(2 * size);
  for (let p = 1; p < size - 1; p++) {
    pieces[p] = sequence.pieces[p - shift];
    features[2 * p] = sequence.shapes[p - shift];
    features[2 * p + 1] = GAP_FEATURE + sequence.pieceGaps[p - shift];
  }
  [pieces[0], pieces[size - 1]] = edges;
  features.fill(EDGE_FEATURE + Number(from === 0 && sequence.opens), 0, 2);
  features.fill(EDGE_FEATURE, 2 * size - 2);

  const arcs = new Int32Array(3 * (to - from));
  for (let t = from, at = 0; t < to; t++) {
    arcs[at++] = last[t] + shift;
    arcs[at++] = t + 1 < to ? first[t + 1] + shift : size - 1;
    arcs[at++] = slots[t];
  }
  return { pieces, features, arcs };
}

/** Writes the first letters, and then the last ones backwards, from `at` on. */
export function letterInputs(letters: string, inputs: Int32Array, at: number): void {
  for (let k = 0; k < LETTERS_EACH_END && k < letters.length; k++) {
    inputs[at + k] = 1 + (letters.charCodeAt(k) % LETTER_BUCKETS);
    inputs[at + LETTERS_EACH_END + k] = 1 + (letters.charCodeAt(letters.length - 1 - k) % LETTER_BUCKETS);
  }
}

export const SPLIT_INPUTS = 3 + 2 * LETTERS_EACH_END;

/** The splitter's inputs, [tokens, SPLIT_INPUTS]: first piece, last piece, slot, and the letters at both ends. */
export function splitInputs(sequence: Sequence, from: number, to: number, shift: number): Int32Array {
  const inputs = new Int32Array(SPLIT_INPUTS * (to - from));
  for (let t = from, at = 0; t < to; t++, at += SPLIT_INPUTS) {
    inputs[at] = sequence.first[t] + shift;
    inputs[at + 1] = sequence.last[t] + shift;
    inputs[at + 2] = sequence.slots[t];
    letterInputs(sequence.tokens[t].letters, inputs, at + 3);
  }
  return inputs;
}
