/** Tokens of several words, whose forms need not spell them: سيارتها is سيارة + ها, and French `du` is de + le. */
import type { Multiword, Sentence, Word } from "./document.ts";

/** Without the `+` by which CATiB marks a clitic. */
export const bare = (form: string): string => form.replace(/^\+(?=\p{sc=Arabic})|(?<=\p{sc=Arabic}\p{M}*)\+$/gu, "");

const sharesLetters = (a: string, b: string): boolean =>
  Array.from({ length: a.length - 1 }, (_, at) => a.slice(at, at + 2)).some((pair) => b.includes(pair));

/**
 * How many characters of a token each of its words takes. All but one must be spelt out, and that one must resemble what
 * is left. Otherwise the token is a contraction, whose words have no parts of their own.
 */
export function wordLengths(token: string, forms: string[]): number[] | undefined {
  // Marks may be in another order than in the token, if it was not composed.
  const words = forms.map(bare);
  const isSame = (text: string, word: string): boolean => text === word || text.normalize() === word;
  let [rest, first, last] = [token, 0, words.length - 1];
  while (first < last && isSame(rest.slice(0, words[first].length), words[first]))
    rest = rest.slice(words[first++].length);
  while (first < last && isSame(rest.slice(-words[last].length), words[last]))
    rest = rest.slice(0, -words[last--].length);
  if (first < last || (!isSame(rest, words[first]) && !sharesLetters(rest, words[first]))) return undefined;
  return words.map((word, w) => (w === first ? rest : word).length);
}

/** Whether two words are parts of one written word. */
export function areJoined({ text, start }: Sentence, before?: Word, after?: Word): boolean {
  if (before?.end === undefined || before.end !== after?.start || before.end === start) return false;
  return /^[\p{sc=Arabic}\p{M}]{2}$/u.test(
    text.slice(before.end - start - 1, before.end - start + 1).replace(/[\p{P}\p{N}]/u, ""),
  );
}

/** A sentence whose Arabic words were placed in its text, with the multiword tokens and the spacing that say so in CoNLL-U. */
export function withMultiwords(sentence: Sentence): Sentence {
  const multiwords: Multiword[] = [];
  let first = sentence.words[0];
  const words = sentence.words.map((word, w) => {
    const next = sentence.words[w + 1];
    if (areJoined(sentence, word, next)) return { ...word, deps: "_", misc: "_" };
    const misc = next && next.start === word.end ? "SpaceAfter=No" : "_";
    const form = sentence.text.slice((first.start as number) - sentence.start, (word.end as number) - sentence.start);
    const isAlone = first === word;
    if (!isAlone) multiwords.push({ first: first.id, last: word.id, form, feats: "_", misc });
    first = next;
    return { ...word, form: isAlone ? form : word.form, deps: "_", misc: isAlone ? misc : "_" };
  });
  return { ...sentence, words, multiwords };
}
