/** What the punctuator predicts for each token. Its graph gives a logit for each mark class, then one for each case. */

/** The marks that can follow a token, weakest first. `enumeration` is the Chinese comma between the items of a list. */
export const MARK_CLASSES = [
  "none",
  "other",
  "enumeration",
  "comma",
  "colon",
  "semicolon",
  "stop",
  "exclamation",
  "question",
] as const;

const MARK_PATTERNS = [/^、/, /^[,،，፣]/, /^[:：]/, /^[;؛；፤]/, /^[.。．۔।።։…]/, /^[!！]/, /^[?؟？፧]/];

/** The index in `MARK_CLASSES` of a punctuation mark or symbol. */
export const markClassOf = (mark: string): number => 2 + MARK_PATTERNS.findIndex((pattern) => pattern.test(mark));

/** How a word is written wherever it stands. The capital that opens a sentence is not part of this. */
export const LETTER_CASES = ["lower", "capitalised", "capitals"] as const;

/** The index in `LETTER_CASES` of a word, or -1 if its script has no case. */
export function letterCaseOf(word: string): number {
  if (/^\p{Lu}\P{Ll}*\p{Lu}\P{Ll}*$/u.test(word)) return 2;
  if (/^\p{Lu}/u.test(word)) return 1;
  return /\p{Ll}/u.test(word) ? 0 : -1;
}
