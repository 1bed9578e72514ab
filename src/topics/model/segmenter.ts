/** The topic model from end to end: read the utterances, score their segmentations, and decode the chances of the gaps. */
import { bestBoundaries, type Proposal, type TopicModel } from "../methods/proposal.ts";
import { sum } from "../segments.ts";
import { type Decoding, decode } from "./decode.ts";
import { gather, scoresOf, type TopicEvidence, type TopicWeights } from "./evidence.ts";
import { chancesOf } from "./lattice.ts";
import { type Knowledge, read } from "./reading.ts";

/** Chosen on sets that were each left out of training, so that on unfamiliar text it cuts only where it is sure. */
export const DECODING: Decoding = { threshold: 0.5, exactness: 0.25, widest: 200 };

/** Narrows a range down to where a test stops holding, and gives the last value at which it held. */
function bisect(low: number, high: number, holds: (value: number) => boolean, steps = 6): number {
  if (steps === 0) return low;
  const middle = (low + high) / 2;
  return holds(middle) ? bisect(middle, high, holds, steps - 1) : bisect(low, middle, holds, steps - 1);
}

/** Shifts the scores of all boundaries until `count` topics are expected, then the threshold until as many are found. */
export function meetCount(evidence: TopicEvidence, weights: TopicWeights, count: number, draft?: number[]): Proposal {
  const { spans, gaps } = scoresOf(evidence, weights);
  const shifted = (shift: number) =>
    chancesOf(
      evidence.lattice,
      spans,
      gaps.map((score) => score + shift),
    ).gaps;
  const scores = shifted(bisect(-10, 10, (shift) => sum(shifted(shift)) <= count - 1));
  const found = (threshold: number) => decode(scores, { ...DECODING, threshold }, draft);
  const boundaries = found(bisect(0, 1, (threshold) => found(threshold).length >= count - 1));
  return { scores, boundaries: bestBoundaries({ scores, boundaries }, count - 1, draft) };
}

export function segmenter({ knowledge, weights }: { knowledge: Knowledge; weights: TopicWeights }): TopicModel {
  return {
    async propose(utterances, draft, signal) {
      const readings = await read(knowledge, utterances, signal);
      const evidence = await gather(readings, { draft, signal });
      const { spans, gaps } = scoresOf(evidence, weights);
      const scores = chancesOf(evidence.lattice, spans, gaps).gaps;
      return {
        scores,
        boundaries: decode(scores, DECODING, draft),
        async forCount(wanted) {
          const count = Math.min(wanted, readings.length);
          return meetCount(await gather(readings, { draft, count, signal }), weights, count, draft);
        },
      };
    },
  };
}
