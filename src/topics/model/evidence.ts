/** A segmentation's score is a weighted sum of the features of its topics and of its boundaries. */
import { addTo, dot } from "../lexical/similarity.ts";
import { sum } from "../segments.ts";
import { type GapFeatures, gapFeatures, NEARBY_GAPS, shareOfNods } from "./gaps.ts";
import { buildLattice, type Lattice } from "./lattice.ts";
import type { Reading } from "./reading.ts";
import { spanFeatures } from "./spans.ts";

export interface TopicWeights {
  /** For the features of spans and of the whole document. */
  spans: Map<string, number>;
  /** One for each of `NEARBY_GAPS`. */
  gaps: Map<string, number[]>;
}

export interface TopicEvidence {
  lattice: Lattice;
  spans: Map<string, Float32Array>;
  gaps: GapFeatures;
  /** Features that count once for every boundary, and so set how many there are. */
  whole: Map<string, number>;
  /** The log odds of a boundary at a gap, before any evidence. */
  prior: number;
}

/** Up to this many words, a longer document mostly has longer topics. Beyond it, it has more of them. */
const LONG_DOCUMENT = 10_000;
/** In utterances. */
const SHORT_DOCUMENT = 10;
const FEWEST_UTTERANCES = 3;

/** The size of a topic in words, by the document's size alone: 150 words make 3.6 topics, and 10,000 make 5.5. */
function typicalSize(words: number, utterances: number): number {
  const part = Math.min(words, LONG_DOCUMENT);
  return Math.max(part / (2.2 * part ** 0.1), (words * Math.min(utterances, FEWEST_UTTERANCES)) / utterances);
}

/** How much more alike utterances are at a distance of 2 or 3 than of 10 or 11: much, where topics are short and distinct. */
function contrastOf(readings: Reading[]): number {
  const meanProduct = (...distances: number[]) => {
    const products = distances.flatMap((distance) =>
      readings.slice(distance).map(({ meaning }, at) => dot(meaning, readings[at].meaning)),
    );
    // A few pairs say little, so ten that are unrelated are added.
    return sum(products) / (products.length + 10);
  };
  return Math.max(0, meanProduct(2, 3) - meanProduct(10, 11)) / (meanProduct(0) + 1e-6);
}

interface Known {
  draft?: number[];
  count?: number;
  signal?: AbortSignal;
}

export async function gather(readings: Reading[], { draft, count, signal }: Known = {}): Promise<TopicEvidence> {
  const words = sum(readings.map(({ size }) => Math.max(1, size)));
  const typical = count ? words / count : typicalSize(words, readings.length);
  const lattice = buildLattice(readings, typical, new Set(draft));
  const prior = -Math.log((readings.length * typical) / words);
  const contrast = 8 * contrastOf(readings);
  const whole = new Map([
    ["boundary", 1],
    ["gaps in a topic", (-prior - 2.5) / 2],
    ["words in a topic", Math.log(typical / 200) / 2],
    ["contrast", contrast],
    ["contrast by gaps in a topic", contrast * (-prior - 2)],
    // Once centred, a few sentences on one subject look like any others, so it takes more to part them.
    ["shortness", 3 * Math.max(0, 1 - readings.length / SHORT_DOCUMENT)],
    ["nods", shareOfNods(readings)],
  ]);
  if (draft) whole.set("draft", 1).set("draft's share", Math.log(((draft.length + 1) * typical) / words));
  const spans = await spanFeatures(readings, lattice, typical, signal);
  return { lattice, spans, gaps: gapFeatures(readings), whole, prior };
}

export function scoresOf(evidence: TopicEvidence, weights: TopicWeights): { spans: Float32Array; gaps: Float32Array } {
  const { lattice, whole, prior } = evidence;
  const [spans, gaps] = [new Float32Array(lattice.spans), new Float32Array(lattice.nodeOf.length)];
  for (const [name, values] of evidence.spans) addTo(spans, values, weights.spans.get(name) ?? 0);
  for (const [name, { utterances, values }] of evidence.gaps) {
    const own = weights.gaps.get(name) ?? [];
    for (let n = 0; n < own.length; n++) {
      for (let i = 0; i < values.length; i++) {
        const gap = utterances[i] + NEARBY_GAPS[n];
        if (gap > 0 && gap < gaps.length) gaps[gap] += values[i] * own[n];
      }
    }
  }
  // Only how a gap stands out in its own document counts, so that a kind of text full of some cue is not cut to bits.
  const mean = gaps.reduce((total, score) => total + score) / (gaps.length - 1);
  const level = prior + sum(Array.from(whole, ([name, value]) => value * (weights.spans.get(name) ?? 0)));
  return { spans, gaps: gaps.map((score) => score - mean + level) };
}
