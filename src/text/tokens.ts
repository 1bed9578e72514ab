import { continues, EXTEND, kindOf, LETTER, NEWLINE, PREPEND, SILENT, SPACE, SYMBOL } from "./characters.ts";

/** The white space after a token. */
export const Gap = { none: 0, space: 1, newline: 2, paragraph: 3 } as const;

/** A text's tokens, as parallel arrays. The last token's gap is whatever white space ends the text. */
export interface Tokens {
  starts: number[];
  ends: number[];
  gaps: number[];
}

/** A run of letters is cut at the first grapheme's end past this length, so that no input needs unbounded memory. */
export const LONGEST_RUN = 256;

const isRegionalIndicator = (point: number): boolean => point >= 0x1f1e6 && point <= 0x1f1ff;

function tokenEnd(text: string, start: number): number {
  let base = 0;
  let previousKind = 0;
  let previous = 0;
  let at = start;
  while (at < text.length) {
    const point = text.codePointAt(at) as number;
    const kind = kindOf(point);
    if (kind <= NEWLINE) break;
    if (kind <= SYMBOL || kind === PREPEND) {
      const inRun = kind === LETTER && base === LETTER && at - start < LONGEST_RUN;
      if (base !== 0 && !inRun && previousKind !== PREPEND) {
        // Only these can go on in the same grapheme: emoji sequences and conjuncts, flags, and Hangul jamo.
        const mayJoin =
          previousKind === EXTEND || isRegionalIndicator(previous) || (kind === LETTER && base === LETTER);
        if (!mayJoin || point < 0x80) break;
        if (!continues(text.slice(Math.max(start, at - 64), at), String.fromCodePoint(point))) break;
      }
      if (kind !== PREPEND) base = kind;
    }
    previousKind = kind;
    previous = point;
    at += point > 0xffff ? 2 : 1;
  }
  return at;
}

/**
 * Cuts text into what a boundary can follow: a run of letters, marks and digits; one punctuation mark or symbol;
 * or one grapheme of a script written without spaces. Cutting again from any token's start gives the same tokens.
 */
export function tokenize(text: string): Tokens {
  const tokens: Tokens = { starts: [], ends: [], gaps: [] };
  let at = 0;
  while (at < text.length && kindOf(text.charCodeAt(at)) <= NEWLINE) at++;
  while (at < text.length) {
    tokens.starts.push(at);
    const end = tokenEnd(text, at);
    let newlines = 0;
    for (at = end; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      const kind = kindOf(unit);
      if (kind > NEWLINE) break;
      if (kind === SPACE || (unit === 0x0a && text.charCodeAt(at - 1) === 0x0d)) continue;
      newlines += unit === 0x2029 ? 2 : 1;
    }
    tokens.ends.push(end);
    tokens.gaps.push(at === end ? Gap.none : Math.min(Gap.space + newlines, Gap.paragraph));
  }
  return tokens;
}

/** Whether some white space holds a blank line. */
export const breaksParagraph = (space: string): boolean => tokenize(`.${space}`).gaps[0] === Gap.paragraph;

/** Whether a space beside this gap belongs to a token's grapheme, as under a combining mark that stands alone. */
export function splitsGrapheme(text: string, end: number, nextStart: number): boolean {
  if (end === nextStart || nextStart >= text.length) return false;
  const next = kindOf(text.codePointAt(nextStart) as number);
  if (next === EXTEND && kindOf(text.charCodeAt(nextStart - 1)) === SPACE) return true;
  const pair = end > 1 ? (text.codePointAt(end - 2) as number) : 0;
  return kindOf(pair > 0xffff ? pair : text.charCodeAt(end - 1)) === PREPEND && kindOf(text.charCodeAt(end)) === SPACE;
}

/** The kind of a token's first visible character. */
export function baseKind(form: string): number {
  for (const character of form) {
    const kind = kindOf(character.codePointAt(0) as number);
    if (kind !== SILENT && kind !== EXTEND && kind !== PREPEND) return kind;
  }
  return SILENT;
}
