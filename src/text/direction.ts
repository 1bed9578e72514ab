/** Which way a sentence that mixes scripts reads. Neither its first letter nor most of its letters tell. */
export type Direction = "ltr" | "rtl";

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
/** An address, an Arabic comma or its like, or a word. Two Chinese or Japanese characters count as one. */
const WORDS =
  /(?:https?:\/\/|www\.|@)\S+|[،؛؟۔]|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\p{L}[\p{L}\p{M}'’]*/gu;
const NAME = /^(?:https?:\/\/|www\.|@)|\p{Lu}/u;
const QUOTED = /"[^"]{1,300}"|“[^”]{1,300}”|«[^»]{1,300}»|\([^)]{1,300}\)/g;

/** A sentence usually opens in its own language, and names say little of it. */
const OPENING_WEIGHT = 1.5;
const NAMES_WEIGHT = 0.4;

/** How far the words lean from right to left. A stretch in one direction may be borrowed whole, so its length counts for less and less. */
function leaning(text: string): number {
  const stretches: { sign: number; words: number; onlyNames: boolean }[] = [];
  for (const [word] of text.matchAll(WORDS)) {
    const sign = RIGHT_TO_LEFT.test(word[0]) || /^[،؛؟]/.test(word) ? 1 : -1;
    if (stretches.at(-1)?.sign !== sign) stretches.push({ sign, words: 0, onlyNames: true });
    const stretch = stretches[stretches.length - 1];
    stretch.words++;
    stretch.onlyNames &&= NAME.test(word);
  }
  return stretches.reduce(
    (sum, { sign, words, onlyNames }, s) =>
      sum + sign * (onlyNames ? NAMES_WEIGHT : Math.sqrt(words) * (s === 0 ? OPENING_WEIGHT : 1)),
    0,
  );
}

/** Quotations and brackets count only where there are no words outside them. */
export const directionOf = (text: string): Direction =>
  (leaning(text.replace(QUOTED, " ")) || leaning(text)) > 0 ? "rtl" : "ltr";
