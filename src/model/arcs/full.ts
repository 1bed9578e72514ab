/** Boundaries from the full document tree alone: words are parsed without being told where sentences are. */
import type { Tokens } from "../../text/tokens.ts";
import { type BandScores, decodeDocument } from "../../tree/spanning.ts";
import { walk } from "../../tree/walk.ts";
import type { Encoded, Network } from "../network/network.ts";
import { scoreWords } from "../words/parser.ts";
import { findWords } from "../words/splitter.ts";

/** For each word, the log odds that no arc passes over the gap after it, if heads were chosen independently. */
function oddsOfNoCrossing({ size, band, scores }: BandScores): Float64Array {
  const logs = new Float64Array(size);
  for (let word = 0; word < size; word++) {
    const centre = word * (2 * band + 1) + band;
    const [left, right] = [Math.min(band, word), Math.min(band, size - 1 - word)];
    const row = scores.subarray(centre - left, centre + right + 1);
    const top = Math.max(...row);
    const shares = row.map((score) => Math.exp(score - top));
    const total = shares.reduce((sum, share) => sum + share);
    let beyond = 0;
    for (let far = left; far > 0; far--) {
      beyond += shares[left - far] / total;
      if (beyond > 1e-6) logs[word - far] += Math.log(Math.max(1 - beyond, 1e-6));
    }
    beyond = 0;
    for (let far = right; far > 0; far--) {
      beyond += shares[left + far] / total;
      if (beyond > 1e-6) logs[word + far - 1] += Math.log(Math.max(1 - beyond, 1e-6));
    }
  }
  return logs.map((log) => Math.max(log - Math.log(Math.max(-Math.expm1(log), 1e-6)), -30));
}

/** The log odds after each token, which are above `bar` just where the walk of the best document tree ends a sentence. */
export async function oddsFromFullTree(
  network: Network,
  encoded: Encoded,
  tokens: Tokens,
  bar: number,
): Promise<Float32Array> {
  const words = await findWords(network, encoded, tokens, 0, tokens.starts.length, new Set());
  const arcs = (await scoreWords(network, encoded, words, new Uint8Array(words.length))).arcs(0, words.length);
  const crossing = oddsOfNoCrossing(arcs);
  for (let word = 0; word < arcs.size; word++) arcs.scores[word * (2 * arcs.band + 1) + arcs.band] -= bar;
  const ends = new Set(walk(decodeDocument(arcs)));

  const odds = new Float32Array(tokens.starts.length).fill(Math.min(-40, bar - 1));
  words.forEach(({ last, to, bound }, w) => {
    if (to !== Infinity || bound) return;
    odds[last] = ends.has(w + 1) ? Math.max(crossing[w], bar + 0.01) : Math.min(crossing[w], bar - 0.01);
  });
  return odds;
}
