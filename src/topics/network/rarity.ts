import type { Utterance } from "../input/utterance.ts";
import { stem, words } from "../lexical/words.ts";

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

/** Makes the table. Frequencies are taken within each script, so that none looks rare for being little seen. */
export function countRarity(utterances: Iterable<Utterance>): Uint8Array {
  const counts = new Map<string, number>();
  for (const { text } of utterances) for (const word of words(text)) counts.set(word, (counts.get(word) ?? 0) + 1);

  const script = (word: string) => [0x370, 0x600, 0x900, 0x3000].filter((first) => word.charCodeAt(0) >= first).length;
  const totals = [1e5, 1e5, 1e5, 1e5, 1e5];
  for (const [word, count] of counts) totals[script(word)] += count;
  const shares = new Float64Array(BUCKETS);
  for (const [word, count] of counts) shares[bucket(stem(word))] += count / totals[script(word)];
  return Uint8Array.from(shares, (share) => Math.round(8 * Math.min(RAREST, -Math.log2(share))));
}
