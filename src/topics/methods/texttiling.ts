import { blockCosines, type Vector } from "../lexical/similarity.ts";
import { type Proposal, spread } from "./proposal.ts";

/**
 * Hearst's TextTiling, with utterances for her token sequences. The cohesion of a gap is the smoothed cosine between
 * the six utterances on either side, or fewer in a short text. Its depth is how far that lies below the peaks on both
 * sides, and a valley is a boundary unless it is half a standard deviation shallower than the mean valley.
 */
export function textTiling(vectors: Vector[]): Proposal {
  const size = vectors.length;
  const block = Math.max(2, Math.min(6, Math.round(size / 5)));
  const cosine = blockCosines(vectors, 2 * block);
  const raw = (at: number) => {
    const gap = Math.min(Math.max(at, 1), size - 1);
    return cosine(gap - block, gap, gap, gap + block);
  };
  const cohesion = Float32Array.from(vectors, (_, at) => (raw(at - 1) + 2 * raw(at) + raw(at + 1)) / 4);

  const [left, right] = [cohesion.slice(), cohesion.slice()];
  for (let at = 2; at < size; at++) if (cohesion[at - 1] >= cohesion[at]) left[at] = left[at - 1];
  for (let at = size - 2; at >= 1; at--) if (cohesion[at + 1] >= cohesion[at]) right[at] = right[at + 1];
  const scores = cohesion.map((value, at) => left[at] + right[at] - 2 * value);

  const valleys: number[] = [];
  for (let at = 2; at < size - 1; at++) {
    if (cohesion[at] < cohesion[at - 1] && cohesion[at] <= cohesion[at + 1] && scores[at] > 1e-4) valleys.push(at);
  }
  const { mean, deviation } = spread(valleys.map((at) => scores[at]));
  return { scores, boundaries: valleys.filter((at) => scores[at] >= mean - deviation / 2) };
}
