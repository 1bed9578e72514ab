/** Scores the gaps of an excerpt, from flat arcs or from the full document tree. */

import { isChineseComma } from "../../document/commas.ts";
import type { Excerpt } from "../../runtime/blocks.ts";
import { logOdds } from "../adapter/logistic.ts";
import { doubtAt, rescore } from "../cascade/cascade.ts";
import type { Doubt } from "../cascade/doubts.ts";
import { nearUnspaced } from "../network/features.ts";
import type { Encoded } from "../network/network.ts";
import type { Networks, Reading } from "../networks.ts";
import { bulletsOf } from "./bullets.ts";
import { oddsFromFullTree } from "./full.ts";
import type { Steering } from "./settings.ts";

interface ArcOdds extends Reading {
  encoded: Encoded;
  /** For each token, the log odds that a sentence ends after it. */
  odds: Float32Array;
}

/** What a boundary loses, in log odds, after a bullet or between words that the model cannot read. */
const RULED_OUT = 6;

/** The flat arcs' log odds as the networks give them, before any adapter. */
export async function flatArcs(
  networks: Networks,
  excerpt: Excerpt,
  steering: Steering,
  withVectors = true,
): Promise<ArcOdds> {
  const reading = networks.read(excerpt.text, excerpt.opens, excerpt.closes, steering.ignoresNewlines);
  const { forms } = reading.spelled;
  const encoded = await networks.quick.encode(reading.spelled, withVectors);
  const { scores } = encoded;
  const endsClause = (t: number): boolean =>
    steering.commas && isChineseComma(forms[t]) && nearUnspaced(reading.spelled, t);
  const commaShift = -logOdds(networks.quick.manifest.commaThreshold);

  const unreadable = networks.alphabet?.unreadableGaps(reading.spelled) ?? [];
  const bullets = bulletsOf(reading.spelled);
  const ruleOut = (t: number): void => {
    scores[2 * t] = Math.min(scores[2 * t] - RULED_OUT, -RULED_OUT);
  };
  const correct = (): void => {
    for (const [first, last] of bullets) {
      if (first > 0) scores[2 * first - 2] = Math.max(scores[2 * first - 2], scores[2 * last]);
      for (let t = first; t <= last; t++) ruleOut(t);
    }
    unreadable.forEach(ruleOut);
  };
  correct();

  const cascade = networks.parts.careful?.cascade;
  if (cascade) {
    const doubts: Doubt[] = [];
    const weigh = (arc: number, margin: number): void => {
      const doubt = doubtAt(reading.spelled, arc, margin, cascade);
      if (doubt) doubts.push(doubt);
    };
    for (let t = excerpt.from; t < excerpt.to - Number(excerpt.closes); t++) {
      weigh(2 * t, scores[2 * t] - steering.bar);
      // The quick model is surer of clauses than it should be.
      if (endsClause(t)) weigh(2 * t + 1, (scores[2 * t + 1] + commaShift - steering.bar) / 2);
    }
    if (await rescore(encoded, doubts, () => networks.best(), cascade)) correct();
  }
  const odds = new Float32Array(forms.length);
  for (let t = 0; t < odds.length; t++)
    odds[t] = endsClause(t) ? Math.max(scores[2 * t], scores[2 * t + 1] + commaShift) : scores[2 * t];
  return { ...reading, encoded, odds };
}

/** The log odds that the best full tree implies. */
export async function fullArcs(networks: Networks, excerpt: Excerpt, steering: Steering): Promise<ArcOdds> {
  const reading = networks.read(excerpt.text, excerpt.opens, excerpt.closes, steering.ignoresNewlines);
  const network = await networks.best();
  const encoded = await network.encode(reading.spelled);
  return { ...reading, encoded, odds: await oddsFromFullTree(network, encoded, reading.tokens, steering.bar) };
}
