/** The boundaries of unlabelled text that are beyond doubt. The rest are left to a teacher. */
import { Gap } from "../../text/tokens.ts";
import { SPEECH_VERBS } from "../noise/phrases.ts";
import { isCloser, isMark, isTerminal, type Marked, markText, PROBABLY_NOT, UNKNOWN } from "./marked.ts";

const arabic = /\p{sc=Arabic}/u;
/** An English name and a verb of speech that does not lead into another quotation's sentence. */
const NAMED_SPEAKER = new RegExp(`^(?:\\p{Lu}\\p{L}* (?:\\. )?){1,3}(?:${SPEECH_VERBS}) (?![:"“‘]|that |, ["“‘])`, "u");
const ARABIC_SPEAKER = /^(?:قال|سأل|صاح|صرخ|هتف|همس|تساءل|أجاب|هكذا)/u;

/** The label after a quotation that ends in a terminal, given the tokens that follow it. */
function afterQuotation(following: Marked[]): number {
  const text = following.map(({ form }) => `${form} `).join("");
  if (NAMED_SPEAKER.test(text)) return 0;
  if (arabic.test(text[0])) return ARABIC_SPEAKER.test(text) ? UNKNOWN : 1;
  return /^(?:[“«"]|(?:The|He|She|It|They|But|And|Then|There) )/.test(text) ? 1 : UNKNOWN;
}

/** The label after a run of terminals from `first`, and its closing brackets and quotes up to `last`. */
function afterTerminal(tokens: Marked[], first: number, last: number): number {
  const { form } = tokens[first];
  const before = tokens[first - 1]?.form ?? "";
  const after = tokens.slice(last + 1, last + 4).find((token) => !isMark(token))?.form ?? "";
  const run = tokens
    .slice(first, last + 1)
    .map((token) => token.form)
    .join("");
  if (/^[,，、;；،]/.test(tokens[last + 1].form) || /[》〉]/.test(run)) return 0;
  if (/…|\.\./.test(run)) return /^\p{Ll}/u.test(after) ? 0 : UNKNOWN;
  if (/[」』]/.test(run) && /^[とっ]/.test(after)) return 0;
  if (/[。．]/.test(form)) return /\d/.test(before) && /^\d/.test(after) ? 0 : /[）)]/.test(run) ? UNKNOWN : 1;
  if (/[！？]/.test(form)) return isCloser(tokens[last]) ? UNKNOWN : 1;
  if (/^\p{Ll}/u.test(after)) return 0;
  if (tokens[last].gap === Gap.none) return /^\d/.test(after) && /\d$/.test(before) ? 0 : UNKNOWN;
  if (/[»”"’]$/.test(run)) return afterQuotation(tokens.slice(last + 1, last + 9));
  if (form !== ".") return isCloser(tokens[last]) ? UNKNOWN : 1;
  if (/^\p{Ll}{5,}$/u.test(before) && /^\p{Lu}/u.test(after)) return 1;
  return before.length > 3 && arabic.test(before) && arabic.test(after) ? 1 : UNKNOWN;
}

/** Marks one paragraph or heading. */
export function markParagraph(text: string): Marked[] {
  const tokens = markText(text);
  // Arabic sentences end at commas and between words, and its punctuation is often missing.
  const loose = arabic.test(text.slice(0, 40));
  for (let t = 0; t < tokens.length - 1; t++) {
    if (isTerminal(tokens[t])) {
      const first = t;
      const continuesRun = (next?: Marked): boolean => next !== undefined && (isTerminal(next) || isCloser(next));
      while (tokens[t].gap === Gap.none && continuesRun(tokens[t + 1])) t++;
      if (t < tokens.length - 1) tokens[t].boundary = afterTerminal(tokens, first, t);
    } else if (loose) {
      tokens[t].boundary = /^[,،;؛:]/.test(tokens[t].form) ? UNKNOWN : PROBABLY_NOT;
    }
  }
  const last = tokens[tokens.length - 1];
  last.boundary = /^[,،，:：]/.test(last.form) ? UNKNOWN : 1;
  return tokens;
}
