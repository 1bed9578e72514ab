import type { Utterance } from "../input/utterance.ts";

/** What a method makes of some utterances. */
export interface Proposal {
  /** How strongly each utterance opens a topic. The first one's score means nothing. */
  scores: Float32Array;
  /** The boundaries that the method would choose by itself. */
  boundaries: number[];
  /** A better proposal for a given number of topics, where the method can use that knowledge. */
  forCount?(count: number): Promise<Proposal>;
}

export interface TopicModel {
  /** Its scores are probabilities. With a draft's boundaries, it restores those that the draft lacks. */
  propose(utterances: Utterance[], draft?: number[], signal?: AbortSignal): Promise<Proposal>;
}

/**
 * Exactly `count` boundaries, or as many as there are gaps: those that are `fixed`, then the best of the method's own,
 * then the best of the other gaps, each as far from those already chosen as the count allows.
 */
export function bestBoundaries({ scores, boundaries }: Proposal, count: number, fixed: number[] = []): number[] {
  const size = scores.length;
  const byScore = (a: number, b: number) => scores[b] - scores[a] || a - b;
  const chosen = new Set(fixed);
  for (const at of boundaries.toSorted(byScore)) if (chosen.size < count) chosen.add(at);

  const gaps = Array.from({ length: size - 1 }, (_, index) => index + 1).sort(byScore);
  for (let room = Math.ceil(size / (count + 1) / 3); room >= 1 && chosen.size < count; room >>= 1) {
    const crowded = new Uint8Array(size);
    const crowd = (at: number) => crowded.fill(1, Math.max(0, at - room + 1), at + room);
    for (const at of [0, size, ...chosen]) crowd(at);
    for (const at of gaps) {
      if (chosen.size >= count || crowded[at]) continue;
      chosen.add(at);
      crowd(at);
    }
  }
  return [...chosen].sort((a, b) => a - b);
}

/** The mean and standard deviation of some values. */
export function spread(values: number[]): { mean: number; deviation: number } {
  const mean = values.reduce((total, value) => total + value, 0) / values.length;
  const variance = values.reduce((total, value) => total + (value - mean) ** 2, 0) / values.length;
  return { mean, deviation: Math.sqrt(variance) };
}
