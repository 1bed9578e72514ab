/** What a file says of its words' lemmas, XPOS and features. A column that is empty throughout says nothing. */
import type { Columns } from "../../document/columns.ts";
import type { Word } from "../../document/document.ts";
import type { Source } from "../options.ts";

export interface Morphology {
  xpos?: string;
  feats?: string;
  /** Whether the word is of a language in which the three columns are filled. */
  isAnalysed?: boolean;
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
