import { EXTEND, kindOf, SILENT, UNSPACED } from "./characters.ts";
import { baseKind } from "./tokens.ts";

/** Arabic vowel signs, Quranic marks and tatweel; Hebrew points; variation selectors; invisible characters. */
const ignored =
  /[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0591-\u05bd\u05c1\u05c2]|[\u0640\p{Variation_Selector}\p{Cc}\p{Cf}\s]/gu;
const plain = /^[!-~\u0621-\u063a\u0641-\u064a\u4e00-\u9fa5]*$/;

/** The copy of a token that the model reads. It never shows in a result. */
export function normalize(form: string): string {
  if (plain.test(form)) return form;
  return form.toWellFormed().normalize("NFKC").replace(ignored, "").replaceAll("\u0671", "\u0627");
}

/** Where in `form` its first `letters` normalised letters end, or -1 if that is inside a character. */
export function offsetOfLetters(form: string, letters: number): number {
  if (plain.test(form)) return letters;
  let at = 0;
  for (const character of form) {
    const kind = kindOf(character.codePointAt(0) as number);
    const opens = kind !== EXTEND && kind !== SILENT && character !== "\u0640";
    if (opens && normalize(form.slice(0, at)).length === letters) return at;
    at += character.length;
  }
  return -1;
}

/** Unicode classes, by the first pattern that matches. They let a script never met still split at its full stops. */
const shapes = [
  /^\p{N}+$/u,
  /\p{N}/u,
  /^\p{Lu}\p{M}*$/u,
  /^\p{Lu}[^\p{Ll}]*$/u,
  /^[\p{Lu}\p{Lt}]/u,
  /^\p{Ll}/u,
  /[\u064e-\u0650\u0652]/u,
  /^\p{L}/u,
  /^\p{Sentence_Terminal}/u,
  /^\p{Terminal_Punctuation}/u,
  /^[\p{Ps}\p{Pi}]/u,
  /^[\p{Pe}\p{Pf}]/u,
  /^\p{Pd}/u,
  /^\p{P}/u,
  /^[\p{Extended_Pictographic}\p{Regional_Indicator}]/u,
  /^\p{S}/u,
];
/** The shapes before this one are those of words and numbers. */
export const TERMINAL_SHAPE = shapes.findIndex((pattern) => pattern.test("."));
export const UNSPACED_SHAPE = shapes.length + 1;

export const isWordShape = (shape: number): boolean => shape < TERMINAL_SHAPE || shape === UNSPACED_SHAPE;
/** A full stop, a comma or the like. */
export const isPauseShape = (shape: number): boolean => shape === TERMINAL_SHAPE || shape === TERMINAL_SHAPE + 1;

export function shapeOf(form: string): number {
  if (baseKind(form) === UNSPACED) return UNSPACED_SHAPE;
  const visible = form.replace(/^[\p{Cc}\p{Cf}]+/u, "");
  const shape = shapes.findIndex((pattern) => pattern.test(visible));
  return shape < 0 ? shapes.length : shape;
}
