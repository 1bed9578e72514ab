/** What a file says of its words' lemmas, XPOS and features. A column that is empty throughout says nothing. */
import type { Sentence, Word } from "../../document/document.ts";
import type { Source } from "../options.ts";

export type Columns = Record<"lemma" | "xpos" | "feats", boolean>;

export interface Morphology {
  xpos?: string;
  feats?: string;
  /** Whether the word is of a language in which the three columns are filled. */
  isAnalysed?: boolean;
}

export function columnsOf(sentences: Sentence[]): Columns {
  const has = (column: keyof Columns): boolean =>
    sentences.some(({ words }) => words.some((word) => word[column] !== "_"));
  return { lemma: has("lemma"), xpos: has("xpos"), feats: has("feats") };
}

/** ExtPos follows from the tree, so the tagger does not learn it. */
const withoutExtPos = (feats: string): string => feats.replace(/ExtPos=\w+\|?/, "").replace(/\|$/, "") || "_";

export function morphologyOf(
  { xpos, feats }: Word,
  { source, columns }: { source: Source; columns: Columns },
): Morphology {
  if (source.blank === "all") return { xpos: "_", feats: "_", isAnalysed: false };
  return {
    xpos: source.blank === "xpos" ? "_" : columns.xpos ? xpos : undefined,
    feats: columns.feats ? withoutExtPos(feats) : undefined,
    isAnalysed: columns.lemma || columns.xpos || columns.feats || undefined,
  };
}
