/** Fits a topic model's weights to known segments, by their likelihood, with AdaGrad. */
import type { Random } from "../../random.ts";
import type { Labelled } from "../input/utterance.ts";
import { dot } from "../lexical/similarity.ts";
import { mergeAtRandom, sum, toBoundaries } from "../segments.ts";
import { gather, scoresOf, type TopicEvidence, type TopicWeights } from "./evidence.ts";
import { NEARBY_GAPS } from "./gaps.ts";
import { chancesOf, type Lattice } from "./lattice.ts";
import { type Knowledge, read } from "./reading.ts";

export interface TopicExample extends TopicEvidence {
  /** The gaps and the spans of the true segmentation. */
  truth: { gaps: number[]; spans: number[] };
  /** How much its loss counts. */
  weight: number;
}

/** The nearest to some segments that a lattice holds. A node takes one boundary, and too long a span is cut. */
export function truthOf({ edges, nodeOf, earliest, offsets }: Lattice, segments: number[]): TopicExample["truth"] {
  const gapAt = new Map(toBoundaries(segments).map((gap) => [nodeOf[gap], gap]));
  const truth: TopicExample["truth"] = { gaps: [], spans: [] };
  for (let b = edges.length - 1, a = b - 1; b > 0; a--) {
    if (a > earliest[b] && !gapAt.has(a)) continue;
    truth.spans.push(offsets[b] + a);
    if (a > 0) truth.gaps.push(gapAt.get(a) ?? edges[a]);
    b = a;
  }
  return truth;
}

/** An example for each document. A `restoring` share of them give another, with a draft in which some topics are merged. */
export async function examplesOf(
  knowledge: Knowledge,
  documents: Labelled[],
  restoring: number,
  random: Random,
): Promise<TopicExample[]> {
  const examples: TopicExample[] = [];
  for (const { utterances, segments } of documents.filter(({ utterances }) => utterances.length > 1)) {
    const readings = await read(knowledge, utterances);
    const drafts = random.chance(restoring) ? [undefined, toBoundaries(mergeAtRandom(segments, random))] : [undefined];
    for (const draft of drafts) {
      const evidence = await gather(readings, { draft });
      // Scores are means over documents, so one with many topics must not drown the others.
      examples.push({ ...evidence, truth: truthOf(evidence.lattice, segments), weight: segments.length ** -0.5 });
    }
  }
  return examples;
}

/** The negative log likelihood of the truth, and its gradient for the score of each span and gap. */
export function lossOf(example: TopicExample, weights: TopicWeights) {
  const scores = scoresOf(example, weights);
  const { logTotal, ...gradients } = chancesOf(example.lattice, scores.spans, scores.gaps);
  let loss = logTotal;
  for (const kind of ["spans", "gaps"] as const) {
    for (const at of example.truth[kind]) {
      loss -= scores[kind][at];
      gradients[kind][at]--;
    }
  }
  return { loss, ...gradients };
}

export const meanLoss = (examples: TopicExample[], weights: TopicWeights): number =>
  sum(examples.map((example) => example.weight * lossOf(example, weights).loss)) / (examples.length || 1);

/** The loss of an example, and its gradient for each weight that bears on it. */
export function gradientOf(example: TopicExample, weights: TopicWeights): TopicWeights & { loss: number } {
  const { loss, spans, gaps } = lossOf(example, weights);
  const surplus = gaps.reduce((total, value) => total + value);
  const gradient: TopicWeights = { spans: new Map(), gaps: new Map() };
  for (const [name, values] of example.spans) gradient.spans.set(name, dot(spans, values));
  for (const [name, value] of example.whole) gradient.spans.set(name, surplus * value);
  // The scores of the gaps are centred, and so their gradients are too.
  const mean = surplus / (gaps.length - 1);
  for (const [name, { utterances, values }] of example.gaps) {
    const own = NEARBY_GAPS.map((offset) => {
      let total = 0;
      for (let i = 0; i < values.length; i++) {
        const gap = utterances[i] + offset;
        if (gap > 0 && gap < gaps.length) total += values[i] * (gaps[gap] - mean);
      }
      return total;
    });
    gradient.gaps.set(name, own);
  }
  return { ...gradient, loss };
}

/** The few weights of spans are met in every example, and can take longer steps. */
const SPAN_PACE = 3;

interface Schedule {
  epochs: number;
  rate: number;
  /** The sum of squares that a single word starts with. The larger it is, the more examples it takes to give one weight. */
  wordDamping?: number;
}

/** Changes `weights` in place, and yields the mean loss of each pass over the examples. */
export function* fitEpochs(
  weights: TopicWeights,
  examples: TopicExample[],
  { epochs, rate, wordDamping = 1 }: Schedule,
  random: Random,
): Generator<{ epoch: number; loss: number }> {
  const squares = { spans: new Map<string, number>(), gaps: new Map<string, number[]>() };
  const steps = epochs * examples.length;
  for (let epoch = 1, left = steps; epoch <= epochs; epoch++) {
    let loss = 0;
    for (const example of random.shuffled(examples)) {
      const gradient = gradientOf(example, weights);
      const size = rate * example.weight * Math.min(1, (2 * left--) / steps);
      for (const [name, slope] of gradient.spans) {
        const square = (squares.spans.get(name) ?? 1) + (example.weight * slope) ** 2;
        squares.spans.set(name, square);
        weights.spans.set(name, (weights.spans.get(name) ?? 0) - (SPAN_PACE * size * slope) / Math.sqrt(square));
      }
      for (const [name, slopes] of gradient.gaps) {
        const own = weights.gaps.get(name) ?? slopes.map(() => 0);
        const sums = squares.gaps.get(name) ?? slopes.map(() => (name.startsWith('"') ? wordDamping : 1));
        for (let n = 0; n < own.length; n++) {
          sums[n] += (example.weight * slopes[n]) ** 2;
          own[n] -= (size * slopes[n]) / Math.sqrt(sums[n]);
        }
        weights.gaps.set(name, own);
        squares.gaps.set(name, sums);
      }
      loss += example.weight * gradient.loss;
    }
    yield { epoch, loss: loss / examples.length };
  }
}
