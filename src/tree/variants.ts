/** The shapes that a document tree can have, as the paper names them. */
export const VARIANTS = ["full-orig", "flat-orig", "flat-direct", "flat-none"] as const;
export type Variant = (typeof VARIANTS)[number];
export const VARIANT_NAMES = ["flat", "flat-orig", "flat-direct", "flat-none", "full", "full-orig"] as const;
export type VariantName = (typeof VARIANT_NAMES)[number];

/** Heads and labels of a sentence or a document: `heads[i]` is the head of word `i + 1`, and 0 is the root. */
export interface Arcs<Head = number> {
  heads: Head[];
  labels: string[];
}

/** `full` and `flat` are short for `full-orig` and `flat-orig`. */
export const variantOf = (name: VariantName): Variant => (name === "full" || name === "flat" ? `${name}-orig` : name);

export function arcsOf(words: { head: number | null; deprel: string }[]): Arcs<number | null> {
  return { heads: words.map((word) => word.head), labels: words.map((word) => word.deprel) };
}

/**
 * One sentence's arcs in a variant. In the flat ones each word hangs from the one before it, the first is the `root`,
 * and a displaced root, like any word without a label, is a `dep`.
 */
export function flatten<Head extends number | null>(arcs: Arcs<Head>, variant: Variant): Arcs<Head | number> {
  if (variant === "full-orig") return arcs;
  const labels = arcs.labels.map((label, i) => {
    if (i === 0) return "root";
    const kept = variant === "flat-orig" ? arcs.heads[i] !== 0 : variant === "flat-direct" && arcs.heads[i] === i;
    return kept && label !== "_" ? label : "dep";
  });
  return { heads: arcs.heads.map((_, i) => i), labels };
}

/** The sentences' trees as one, under the artificial root. */
export function joinArcs(sentences: Arcs[]): Arcs {
  const joined: Arcs = { heads: [], labels: [] };
  for (const { heads, labels } of sentences) {
    const offset = joined.heads.length;
    heads.forEach((head, i) => {
      joined.heads.push(head === 0 ? 0 : head + offset);
      joined.labels.push(labels[i]);
    });
  }
  return joined;
}
