/** Writes sentences with their marks and capitals. No word is changed, added or lost, and marks that are there stay. */
import type { SettledSentence } from "../../runtime/pending.ts";
import { UNSPACED } from "../../text/characters.ts";
import { baseKind, breaksParagraph, tokenize } from "../../text/tokens.ts";
import { ALWAYS } from "../../tree/flat.ts";
import { Choice } from "./choices.ts";
import { isSpanish, marksFor } from "./conventions.ts";

const WORD = /[\p{L}\p{N}]/u;
const TAKES_MARK = /[\p{L}\p{N}%٪]/u;
/** Marks before which no comma is put. */
const BREAK = /^[\p{Terminal_Punctuation}\p{Pd}\p{Pe}\p{Pf}…%٪]/u;
const ENDS_IN_MARK = /[\p{Terminal_Punctuation}\p{Pd}…][\s\p{Pe}\p{Pf}\p{Cf}"'“]*(?:\[[^[\]]{1,20}\]){0,9}$/u;
const ENDS_IN_CLAUSE_MARK = /[,;،؛\p{Pd}]$/u;
const FULL_WIDTH = /[，、]/;
/** The characters before a sentence that help to tell its language. */
const REMEMBERED = 300;

/** Capitals that would spell the word otherwise, as SS for ß, are left out. Georgian opens no word with one. */
function inCapitals(letters: string): string {
  const capitals = letters.toUpperCase();
  return capitals.toLowerCase() === letters && !/\p{sc=Georgian}/u.test(letters) ? capitals : letters;
}

/** A word that has a capital already, such as iPhone, was written with care. */
function withCase(form: string, choice: number): string {
  if (!(choice & (Choice.capitals | Choice.capitalised)) || form !== form.toLowerCase()) return form;
  return choice & Choice.capitals ? inCapitals(form) : form.replace(/^\p{Ll}/u, inCapitals);
}

/** Takes the sentences of one text, in order. */
export class PunctuationWriter {
  private before = "";

  write({
    text,
    logits,
    punctuation: choices,
    spaceBefore,
  }: Pick<SettledSentence, "text" | "logits" | "punctuation" | "spaceBefore">): string {
    const { before } = this;
    const { starts, ends } = tokenize(text);
    const forms = starts.map((start, t) => text.slice(start, ends[t]));
    const firstWord = forms.findIndex((form) => WORD.test(form));
    if (firstWord < 0) return text;
    const marks = marksFor(text, before);
    const isEnded = ENDS_IN_MARK.test(text.slice(-200));
    const isCased = isEnded && /^\p{Lu}/u.test(forms[firstWord]);
    const opens = breaksParagraph(spaceBefore) || !ENDS_IN_CLAUSE_MARK.test(before);

    const parts = forms.map((form, t) => {
      const opening = t === firstWord && opens ? Choice.capitalised : 0;
      const word = isCased ? form : withCase(form, choices[t] | opening);
      const space = text.slice(ends[t], starts[t + 1] ?? ends[t]);
      const next = forms[t + 1];
      const mark = choices[t] & Choice.comma ? marks.comma : choices[t] & Choice.enumeration ? marks.enumeration : "";
      if (mark === "" || next === undefined || !TAKES_MARK.test(form) || BREAK.test(next)) return word + space;
      // Without a space, only a script that never has one can be between two words.
      if (space === "" && baseKind(form) !== UNSPACED && baseKind(next) !== UNSPACED) return word + space;
      // A full-width comma brings its own space.
      return word + mark + (FULL_WIDTH.test(mark) && space === " " ? "" : space);
    });

    if (!isEnded) {
      const last = choices[forms.length - 1];
      // A paragraph, and a speaker's turn, always end in a final mark.
      const runsOn = marks.runsOn && last & Choice.runsOn && logits[forms.length - 1] < ALWAYS / 2;
      const asks = last & Choice.question || text.includes("¿");
      parts.push(runsOn ? marks.comma : asks ? marks.question : marks.stop);
      if (asks && !text.includes("¿") && isSpanish(`${before} ${text}`)) parts[firstWord] = `¿${parts[firstWord]}`;
    }
    const written = parts.join("");
    this.before = `${before} ${written}`.slice(-REMEMBERED);
    return written;
  }
}
