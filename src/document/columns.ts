import type { Sentence } from "./document.ts";

/** Which of these columns a file fills. A word's `_` in a filled one is a value: it has no features, or no lemma. */
export type Columns = Record<"lemma" | "xpos" | "feats", boolean>;

export function columnsOf(sentences: Sentence[]): Columns {
  const has = (column: keyof Columns): boolean =>
    sentences.some(({ words }) => words.some((word) => word[column] !== "_"));
  return { lemma: has("lemma"), xpos: has("xpos"), feats: has("feats") };
}
