/**
 * The full tree's arcs: an excerpt's words are parsed as one document, without being told where sentences are. Its
 * boundaries are passed on as the flat tree's logits, so that blocks are joined and lengths limited in one way.
 */

import { type BandScores, decodeDocument } from "../../tree/spanning.ts";
import { walk } from "../../tree/walk.ts";
import type { Encoded, Network } from "../network/network.ts";
import { scoreWords } from "../words/scores.ts";
import { findWords } from "../words/splitter.ts";
import type { SegmentSettings } from "./settings.ts";

/** For each word, the logit that no arc passes over the gap after it, if heads were chosen independently. */
function logitsOfNoCrossing({ size, band, scores }: BandScores): Float64Array {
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

/** For each token a logit, which is above the threshold's just where the walk of the best full tree ends a sentence. */
export async function fullTreeLogits(
  network: Network,
  encoded: Encoded,
  { thresholdLogit }: SegmentSettings,
): Promise<Float32Array> {
  const tokens = encoded.sequence.forms.length;
  const [words] = await findWords(network, encoded, [0, tokens]);
  const [arcs] = (await scoreWords(network, encoded, [words], true)).arcs;
  const uncrossed = logitsOfNoCrossing(arcs);
  for (let word = 0; word < arcs.size; word++) arcs.scores[word * (2 * arcs.band + 1) + arcs.band] -= thresholdLogit;
  const ends = new Set(walk(decodeDocument(arcs)));

  // No sentence ends inside a word or a multiword token.
  const logits = new Float32Array(tokens).fill(Math.min(-40, thresholdLogit - 1));
  words.forEach(({ last, to, joined }, w) => {
    if (to !== Infinity || joined) return;
    logits[last] = ends.has(w + 1)
      ? Math.max(uncrossed[w], thresholdLogit + 0.01)
      : Math.min(uncrossed[w], thresholdLogit - 0.01);
  });
  return logits;
}
