/** Arabic clitics as CATiB writes them: و+ before its host, and +ه after it. */
import type { Sentence } from "./document.ts";
import { bare } from "./multiwords.ts";

export const isProclitic = (form = ""): boolean => /\p{sc=Arabic}\p{M}*\+$/u.test(form);
export const isEnclitic = (form = ""): boolean => /^\+\p{sc=Arabic}/u.test(form);
export const hasClitics = ({ words }: Sentence): boolean =>
  words.some(({ form }) => isProclitic(form) || isEnclitic(form));

const lettersOf = (form = ""): string => bare(form).replace(/\p{M}/gu, "");
export const isParticle = (form: string): boolean => /^[وفبكلس]$/.test(lettersOf(form));
export const isPronoun = (form: string): boolean => /^(ي|ني|نا|ك|كما|كم|كن|ه|ها|هما|هم|هن)$/.test(lettersOf(form));

/** A word as it is written between its neighbours, which changes some of its letters. */
export function spelling(form: string, previous?: string, next?: string): string {
  let written = bare(form);
  if (isProclitic(previous) && lettersOf(previous) === "ل")
    written = written.replace(/^ا\p{M}*(ل\p{M}*(?=ل)|(?=ل))/u, "");
  if (!isEnclitic(next)) return written;
  if (/^(على|إلى|لدى)$/.test(lettersOf(written))) return written.replace("ى", "ي");
  return written.replace(/ة(?=\p{M}*$)/u, "ت").replace(/ى(?=\p{M}*$)/u, "ا");
}

/** Sets a sentence's text and offsets from its marked `forms`. Words are parted by a space unless they are `glued`. */
export function joinClitics(sentence: Sentence, forms: string[], glued: boolean[] = []): void {
  [sentence.text, sentence.start] = ["", 0];
  sentence.words.forEach((word, w) => {
    if (w > 0 && !glued[w] && !isProclitic(forms[w - 1]) && !isEnclitic(forms[w])) sentence.text += " ";
    word.start = sentence.text.length;
    sentence.text += spelling(forms[w], forms[w - 1], forms[w + 1]);
    word.end = sentence.text.length;
  });
  sentence.end = sentence.text.length;
}

/** The words of one token, with a `+` on all but their host: the first that is no proclitic, or the preposition of له. */
export function markClitics(forms: string[]): string[] {
  const letters = forms.map(lettersOf);
  let host = letters.findIndex((form, i) => i === letters.length - 1 || !(isParticle(form) || /^(أ|ال)$/.test(form)));
  if (isPronoun(letters[host]) && /^[بكل]$/.test(letters[host - 1] ?? "")) host--;
  return forms.map(bare).map((form, i) => {
    if (i < host && isProclitic(`${form}+`)) return `${form}+`;
    return i > host && isEnclitic(`+${form}`) ? `+${form}` : form;
  });
}
