/** What a code point does to tokens. */
export const SPACE = 1;
export const NEWLINE = 2;
/** A letter or digit: these form runs. */
export const LETTER = 3;
/** A letter of a script written without spaces: each grapheme is a token. */
export const UNSPACED = 4;
/** A punctuation mark or symbol. */
export const SYMBOL = 5;
/** Part of the grapheme before it: a combining mark, a joiner, a skin tone. */
export const EXTEND = 6;
/** Part of the grapheme after it, like the Arabic number sign. */
export const PREPEND = 7;
/** Invisible, like a soft hyphen or a direction mark: it joins the token beside it. */
export const SILENT = 8;

const graphemes = new Intl.Segmenter("und", { granularity: "grapheme" });
const unspaced = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const kinds = new Uint8Array(0x110000);

/** Whether `next` continues the last grapheme of `before`, which must be short. */
export function continues(before: string, next: string): boolean {
  return graphemes.segment(before + next).containing(before.length)?.index !== before.length;
}

function classify(character: string): number {
  if (/[\n\r\u2028\u2029]/.test(character)) return NEWLINE;
  if (/\s/.test(character)) return SPACE;
  if (continues("a", character)) return EXTEND;
  if (continues(character, "a")) return PREPEND;
  if (/[\p{Cc}\p{Cf}]/u.test(character)) return SILENT;
  if (/[\p{L}\p{M}\p{N}]/u.test(character))
    return unspaced.test(character) && !/\p{Nd}/u.test(character) ? UNSPACED : LETTER;
  return SYMBOL;
}

export function kindOf(codePoint: number): number {
  if (kinds[codePoint] === 0) kinds[codePoint] = classify(String.fromCodePoint(codePoint));
  return kinds[codePoint];
}
