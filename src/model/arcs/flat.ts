/** The flat tree's arcs: each token hangs from the root or from the token before it, and the encoder says which. */
import { rescore } from "../cascade/cascade.ts";
import type { Encoded } from "../network/network.ts";
import type { Networks } from "../networks.ts";
import { alsoPunctuating } from "../punctuation/logits.ts";
import { clauseLogit, shifted } from "./overrides.ts";
import type { SegmentSettings } from "./settings.ts";
import type { OwnGaps } from "./view.ts";

/** For each token, the logit that a sentence ends with it. In a cascade, the larger networks settle doubtful ones. */
export async function flatTreeLogits(
  networks: Networks,
  encoded: Encoded,
  { from, to, shiftAt }: OwnGaps,
  { commas, thresholdLogit }: Pick<SegmentSettings, "commas" | "thresholdLogit">,
): Promise<Float32Array> {
  const { cascade, manifest } = networks.spec;
  const clauseAt = (t: number): number => (commas ? clauseLogit(encoded, t, manifest.commaThreshold) : -Infinity);
  if (cascade) {
    // A gap that a reader or an option has settled is far from the threshold, so no larger network reads it.
    const distanceOf = (arc: number): number =>
      Math.abs(shifted(arc % 2 === 0 ? encoded.logits[arc] : clauseAt(arc >> 1), shiftAt(arc >> 1)) - thresholdLogit);
    const readers = encoded.punctuation ? alsoPunctuating(networks.later, encoded.punctuation) : networks.later;
    await rescore(encoded, { from, to, distanceOf }, cascade.settings, readers);
  }
  const logits = new Float32Array(encoded.sequence.forms.length);
  for (let t = 0; t < logits.length; t++) logits[t] = Math.max(encoded.logits[2 * t], clauseAt(t));
  return logits;
}
