/** Noise that stands in for the languages and letters that no corpus has. */

import type { Random } from "../../random.ts";
import { type Marked, UNKNOWN } from "../data/marked.ts";

/** A script's small letters, and for some of our marks the ones that it may write instead. */
interface CipherAlphabet {
  letters: string;
  marks?: Record<string, string>;
}

const run = (first: number, step = 1): string =>
  String.fromCharCode(...Array.from({ length: 26 }, (_, letter) => first + step * letter));

const ANY_STOP = { ".": "......۔।॥።։܁။។᙮꓿߹" };
const ARABIC_MARKS = { ".": "..۔", "?": "؟", ",": "،", ";": "؛" };
const GREEK = { letters: "αβγδεζηθικλμνξοπρστυφχψωάέίόή", marks: { "?": ";", ";": "·" } };
const ETHIOPIC = { letters: run(0x1200, 5) + run(0x1290, 3), marks: { ".": "።", "?": "፧?", ",": "፣", ";": "፤" } };
const SCRIPTS: CipherAlphabet[] = [
  ...[0x10d0, 0x0712, 0x0780, 0x0d15, 0x0c95, 0x0a95, 0x07ca, 0x2c30, 0x0561].map((first) => ({
    letters: run(first),
    marks: ANY_STOP,
  })),
  GREEK,
  GREEK,
  GREEK,
  ETHIOPIC,
  { letters: `${run(0x0430)}ъыяіїєјљќәңө` },
  { letters: "abcdefghijklmnoprstuvyzáčęíłňőřšůžąćėğışțăâ" },
  { letters: "abdefghijklmnoprstuvwyzaeiouäåæðøþẹọṣɛɔŋ" },
  { letters: "ابتجدرزسشغفقکلمنوهيیېۍټډړږښګڼځڅ", marks: ARABIC_MARKS },
  { letters: "ابتجدرزسشعفقکلمنوہھیےٹڈڑںپچگ", marks: ARABIC_MARKS },
  { letters: "ابتجدرزسشخفقكلمنوەێۆڕڵڤگپچئٻڀٺڄڏڪڳ", marks: ARABIC_MARKS },
];

/** Writes Latin text in another script, by a random cipher, so that only shapes and marks are left to go by. */
export function encipher(tokens: Marked[], random: Random): void {
  const { letters, marks = {} } = random.pick(SCRIPTS);
  const key = random.shuffled([...letters]);
  const written = new Map(Object.entries(marks).map(([ours, theirs]) => [ours, random.pick(theirs)]));
  const asks = random.chance(0.4);
  for (const token of tokens) {
    // In a cipher nothing tells a question from a statement, and few corpora have many.
    if (asks && token.form === "." && token.boundary === 1 && random.chance(0.4)) token.form = "?";
    // An abbreviation keeps its point.
    const isPoint = token.form === "." && token.boundary === 0;
    token.form =
      (isPoint ? undefined : written.get(token.form)) ??
      token.form.replace(/[a-z]/gi, (letter) => {
        const other = key[(letter.charCodeAt(0) | 32) - 97];
        return letter < "a" ? other.toUpperCase() : other;
      });
    Object.assign(token, { words: [], link: UNKNOWN, mark: UNKNOWN, flatLabel: undefined });
  }
}

const FOREIGN: Record<string, string> = {
  a: "åãăā",
  c: "çćč",
  d: "đď",
  e: "ęěė",
  l: "łľ",
  n: "ńňñ",
  o: "øőō",
  s: "śšş",
  u: "ůűū",
  z: "źžż",
  ف: "ڤ",
  ب: "پ",
  ج: "چ",
  ك: "گڭک",
  ق: "ڨگ",
  ي: "ی",
  ز: "ژ",
};

/** Gives a few words letters of another alphabet, as names and loanwords have. */
export function addForeignLetters(tokens: Marked[], random: Random): void {
  for (const token of tokens) {
    if (token.form.length < 4 || !random.chance(0.08)) continue;
    token.form = token.form.replace(/./g, (letter) =>
      Object.hasOwn(FOREIGN, letter) && random.chance(0.5) ? random.pick(FOREIGN[letter]) : letter,
    );
  }
}
