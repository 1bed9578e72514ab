/**
 * The letters that a model has learnt from. In a language with other letters it cannot read the words, and what it
 * takes for a missing full stop is noise. So where such text has full stops of its own, only marks and newlines count.
 */
import { kindOf, LETTER } from "../../text/characters.ts";
import { TERMINAL_SHAPE } from "../../text/forms.ts";
import { Gap } from "../../text/tokens.ts";
import type { Sequence } from "../network/sequence.ts";

/** Text may be foreign when more than this share of its letters is not in the alphabet. */
const FOREIGN_SHARE = 0.03;
/**
 * A name, a loanword or a quotation does not make it so. Unless those letters are most of the text, there must be
 * this many different ones, in this many separate places.
 */
const FEWEST_FOREIGN = 3;
const FEWEST_SEEN = 20;

const isLetter = (unit: number): boolean => kindOf(unit) === LETTER && !/\p{N}/u.test(String.fromCharCode(unit));

/** The small letters that the texts use, beside those of `known`. Accents, and scripts written without spaces, are left out. */
export function alphabetOf(texts: Iterable<string>, known = ""): string {
  const counts = new Map<string, number>(Array.from(known, (letter) => [letter, FEWEST_SEEN]));
  for (const text of texts) {
    for (const letter of text.toLowerCase().normalize("NFD")) {
      if (letter.length === 1 && isLetter(letter.charCodeAt(0))) counts.set(letter, (counts.get(letter) ?? 0) + 1);
    }
  }
  return [...counts]
    .flatMap(([letter, count]) => (count >= FEWEST_SEEN ? letter : []))
    .sort()
    .join("");
}

export class Alphabet {
  /** For each code unit met so far, 1 if it is foreign and -1 if not. */
  private readonly verdicts = new Int8Array(0x10000);

  constructor(private readonly letters: string) {}

  /** A letter with accents, or a Hangul syllable, goes by its first part. */
  private isForeign(unit: number): boolean {
    this.verdicts[unit] ||=
      isLetter(unit) && !this.letters.includes(String.fromCharCode(unit).toLowerCase().normalize("NFD")[0]) ? 1 : -1;
    return this.verdicts[unit] > 0;
  }

  /** The tokens after which no sentence ends: in punctuated foreign text, each word that a space parts from the next. */
  unreadableGaps({ tokens, gaps }: Sequence): number[] {
    const isWord = (t: number): boolean => tokens[t].shape < TERMINAL_SHAPE;
    const different = new Set<number>();
    let [all, foreign, places, inForeign, punctuated] = [0, 0, 0, false, false];
    for (const { letters, shape } of tokens) {
      punctuated ||= shape === TERMINAL_SHAPE;
      if (shape >= TERMINAL_SHAPE) continue;
      all += letters.length;
      const before = foreign;
      for (let i = 0; i < letters.length; i++) {
        if (!this.isForeign(letters.charCodeAt(i))) continue;
        foreign++;
        different.add(letters.charCodeAt(i));
      }
      if (foreign > before && !inForeign) places++;
      inForeign = foreign > before;
    }
    const isPervasive = foreign > FOREIGN_SHARE * all && Math.min(different.size, places) >= FEWEST_FOREIGN;
    if (!punctuated || !(isPervasive || 2 * foreign > all)) return [];
    return tokens.flatMap((_, t) => (gaps[t] === Gap.space && isWord(t) ? t : []));
  }
}
