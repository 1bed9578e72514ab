/** A table of how rare stems are: a byte for each hash bucket, in eighths of a bit of information. */
const BITS = 19;
export const BUCKETS = 1 << BITS;
/** A stem this rare, in bits, is as telling as any. */
const RAREST = 17;

/** FNV-1a, cut to `bits`. */
export function bucket(term: string, bits = BITS): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> bits)) & ((1 << bits) - 1);
}

/** From 0 for the commonest stems to 1 for rare and unknown ones. */
export const rarityOf = (table: Uint8Array, term: string): number =>
  Math.max(0, table[bucket(term)] / 8 - 6) / (RAREST - 6);
