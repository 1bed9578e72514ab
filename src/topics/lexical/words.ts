import { stemmer } from "stemmer";
import { normalize } from "../../text/forms.ts";

const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
const RUN = new RegExp(`(${UNSPACED}{1,256})|(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}]){1,64}`, "gu");

/**
 * The words of a text, in lower case and without vowel signs. In scripts written without spaces, each pair of
 * neighbouring characters stands for a word.
 */
export function words(text: string): string[] {
  const found: string[] = [];
  for (const [run, unspaced] of text.matchAll(RUN)) {
    const characters = unspaced ? [...run] : [];
    if (characters.length < 2) found.push(normalize(run).toLowerCase());
    for (let at = 1; at < characters.length; at++) found.push(characters[at - 1] + characters[at]);
  }
  return found.filter(Boolean);
}

/** Merges the Arabic letters that writers use for one another. */
export const folded = (word: string): string =>
  word.replace(/[أإآ]/g, "ا").replace(/[ىی]/g, "ي").replaceAll("ة", "ه").replaceAll("ک", "ك");

const SUFFIXES = ["ها", "ان", "ات", "ون", "ين", "يه", "ه", "ي"];

/** Light stemming of a folded Arabic word: off come "and", the article with its preposition, and endings. */
function lightStem(word: string): string {
  let stem = word.replace(/^و(?=...)/, "").replace(/^(?:[بكفعه]?ال|لل)(?=..)/, "");
  for (const suffix of SUFFIXES) {
    if (stem.length >= suffix.length + 2 && stem.endsWith(suffix)) stem = stem.slice(0, -suffix.length);
  }
  return stem;
}

/** Porter's stem of an English word, or the light stem of an Arabic one. Other words are left as they are. */
export const stem = (word: string): string => (/^[a-z]/.test(word) ? stemmer(word) : lightStem(folded(word)));
