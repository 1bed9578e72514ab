/**
 * What a file says of its words' lemmas, XPOS and features. Without any of the three it says nothing, nor does an
 * empty FEATS. An empty XPOS beside the others says that the language has none.
 */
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
  if (source.morphology === false) return { isAnalysed: false };
  if (!columns.lemma && !columns.xpos && !columns.feats) return {};
  return { xpos, feats: columns.feats ? withoutExtPos(feats) : undefined, isAnalysed: true };
}
