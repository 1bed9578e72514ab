/** The marks that each script, and in a few cases each language, writes. */

export interface Marks {
  comma: string;
  /** Between the items of a list. */
  enumeration: string;
  stop: string;
  question: string;
  /** Whether a sentence may end in a comma. Arabic ones follow BAREC, which splits clauses that writers join with one. */
  runsOn?: boolean;
}

const marks = (comma: string, stop: string, question: string, enumeration = comma): Marks => ({
  comma,
  enumeration,
  stop,
  question,
});

const LATIN = marks(",", ".", "?");
const ARABIC = { ...marks("،", ".", "؟"), runsOn: true };
const PERSIAN = marks("،", ".", "؟");
const URDU = marks("،", "۔", "؟");
const CHINESE = marks("，", "。", "？", "、");
const JAPANESE = marks("、", "。", "？");

const SCRIPTS: [letters: RegExp, marks: Marks][] = [
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, CHINESE],
  [/\p{sc=Arabic}+/gu, ARABIC],
  [/[\p{sc=Devanagari}\p{sc=Bengali}\p{sc=Gurmukhi}\p{sc=Oriya}]+/gu, marks(",", "।", "?")],
  [/\p{sc=Greek}+/gu, marks(",", ".", ";")],
  // Armenian marks a question inside the word that is asked about, and ends it as any sentence.
  [/\p{sc=Armenian}+/gu, marks(",", "։", "։")],
  [/\p{sc=Ethiopic}+/gu, marks("፣", "።", "?")],
  [/\p{sc=Myanmar}+/gu, marks("၊", "။", "။")],
  [/\p{sc=Khmer}+/gu, marks("", "។", "?")],
  [/[\p{sc=Thai}\p{sc=Lao}]+/gu, marks("", "", "")],
];
const OTHER_WORDS = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Hangul}]+/gu;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The marks of the script that most of a sentence's words are in. The text `before` it helps to tell the language. */
export function marksFor(sentence: string, before: string): Marks {
  const text = /\p{L}/u.test(sentence) ? sentence : before;
  if (!/[^\0-\u024f]/.test(text)) return LATIN;
  let [best, most] = [LATIN, count(text, OTHER_WORDS) - 0.5];
  for (const [letters, own] of SCRIPTS) {
    const words = count(text, letters);
    if (words > Math.max(most, 0)) [best, most] = [own, words];
  }
  // Only a few sentences of Japanese have no kana, and of Urdu none of its own letters.
  const near = before.slice(-30) + sentence;
  if (best === CHINESE && count(near, /\p{sc=Hiragana}/gu) > count(near, /\p{sc=Han}/gu) / 10) return JAPANESE;
  if (best !== ARABIC) return best;
  if (/[ےںٹڈڑ]/.test(near)) return URDU;
  return count(near, /[یک]/g) > count(near, /[يكة]/g) ? PERSIAN : ARABIC;
}

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Frequent words that Spanish shares with none of its neighbours, and theirs that it lacks. */
const SPANISH = wordSet(`y el los las es qué cómo cuándo dónde adónde quién quiénes cuál cuáles cuánto cuánta cuántos
  cuántas pero muy hay yo tú usted ustedes eres soy estoy tengo tiene tienes puedo puede puedes quiero quiere quieres
  hola gracias también ahora hoy bien eso esto hacer hace fue más sí verdad`);
const NOT_SPANISH = wordSet(`the and you is are what how to of it do est et vous je pas des une ce il che è di non não
  você é uma um em com unha und der die das ist du ich els amb és i het een`);

export function isSpanish(text: string): boolean {
  let votes = count(text, /¿/g);
  for (const [word] of text.toLowerCase().matchAll(/\p{L}+/gu))
    votes += Number(SPANISH.has(word) || word.includes("ñ")) - Number(NOT_SPANISH.has(word));
  return votes > 0;
}
