/** The flat tree's arcs: each token hangs from the root or from the token before it, and the encoder says which. */
import type { Excerpt } from "../../runtime/blocks.ts";
import { findDoubts, rescore } from "../cascade/cascade.ts";
import type { Encoded } from "../network/network.ts";
import type { Networks } from "../networks.ts";
import { clauseLogit, correctKnownErrors } from "./overrides.ts";
import type { SegmentSettings } from "./settings.ts";

/** For each token, the logit that a sentence ends with it. In a cascade, the second network settles doubtful ones. */
export async function flatTreeLogits(
  networks: Networks,
  encoded: Encoded,
  excerpt: Excerpt,
  { commas, thresholdLogit }: Pick<SegmentSettings, "commas" | "thresholdLogit">,
): Promise<Float32Array> {
  const { cascade, manifest } = networks.spec;
  const clauseAt = (t: number): number => (commas ? clauseLogit(encoded, t, manifest.commaThreshold) : -Infinity);
  correctKnownErrors(encoded, networks.alphabet);
  if (cascade) {
    const doubts = findDoubts(encoded, excerpt, clauseAt, thresholdLogit, cascade.settings);
    if (await rescore(encoded, doubts, () => networks.largest(), cascade.settings))
      correctKnownErrors(encoded, networks.alphabet);
  }
  const logits = new Float32Array(encoded.sequence.forms.length);
  for (let t = 0; t < logits.length; t++) logits[t] = Math.max(encoded.logits[2 * t], clauseAt(t));
  return logits;
}
