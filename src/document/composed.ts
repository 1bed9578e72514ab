/**
 * CoNLL-U must be in Unicode's composed form (NFC), and ordinary text often is not: Arabic is typed with the shadda
 * before its vowel, and NFC has it after. So such a token is written composed, with its own characters in `Verbatim`.
 */
import type { Multiword, Sentence, Word } from "./document.ts";
import { escapeCode, withAttribute } from "./spacing.ts";

function withVerbatim<Token extends Word | Multiword>(token: Token): Token {
  const form = token.form.normalize();
  if (form === token.form) return token;
  const escaped = token.form.replace(/[^!-<>-[\]-{ء-ي]/g, escapeCode);
  return { ...token, form, misc: withAttribute(token.misc, `Verbatim=${escaped}`) };
}

export function composed(sentence: Sentence): Sentence {
  const { text, comments, words, multiwords } = sentence;
  const whole = text + comments.join("");
  if (whole === whole.normalize()) return sentence;
  const isPart = ({ id }: Word): boolean => multiwords.some(({ first, last }) => first <= id && id <= last);
  return {
    ...sentence,
    comments: comments.map((comment) => comment.normalize()),
    multiwords: multiwords.map(withVerbatim),
    words: words.map((word) => ({
      ...(isPart(word) ? { ...word, form: word.form.normalize() } : withVerbatim(word)),
      lemma: word.lemma.normalize(),
    })),
  };
}
