import { stemmer } from "stemmer";
import { normalize } from "../../text/forms.ts";

const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
const RUN = new RegExp(`(${UNSPACED}{1,256})|(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}]){1,64}`, "gu");

/** A word, or a stretch of a script that is written without spaces. */
export interface Run {
  form: string;
  /** In lower case and without vowel signs. */
  letters: string;
  unspaced: boolean;
}

export const runs = (text: string): Run[] =>
  Array.from(text.matchAll(RUN), ([form, unspaced]) => ({
    form,
    letters: normalize(form).toLowerCase(),
    unspaced: unspaced !== undefined,
  })).filter(({ letters }) => letters !== "");

/** In scripts written without spaces, each pair of neighbouring characters stands for a word. */
export function wordsOfRun({ form, letters, unspaced }: Run): string[] {
  const characters = unspaced ? [...form] : [];
  return characters.length < 2 ? [letters] : characters.slice(1).map((character, at) => characters[at] + character);
}

export const words = (text: string): string[] => runs(text).flatMap(wordsOfRun);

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
