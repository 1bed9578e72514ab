import { type Agreement, agreement, gapLabels, macroF1, pk, topicAccuracy, windowDiff } from "./metrics.ts";

type SegmentLengths = readonly number[];

/** Pk, WindowDiff and topic accuracy are means over documents. Macro F1 is taken over all gaps together. */
export interface TopicScores {
  pk: number;
  windowDiff: number;
  macroF1: number;
  topicAccuracy: number;
  segments: number;
}

export interface TopicReport {
  documents: number;
  goldSegments: number;
  system: TopicScores;
  noBoundary: TopicScores;
  evenSpacing: TopicScores;
  agreement: Agreement;
}

const size = (lengths: SegmentLengths): number => lengths.reduce((total, length) => total + length, 0);

function scores(gold: SegmentLengths[], system: SegmentLengths[]): TopicScores {
  const mean = (metric: (gold: SegmentLengths, system: SegmentLengths) => number) =>
    size(gold.map((lengths, at) => metric(lengths, system[at]))) / gold.length;
  return {
    pk: mean(pk),
    windowDiff: mean(windowDiff),
    macroF1: macroF1(gold.flatMap(gapLabels), system.flatMap(gapLabels)),
    topicAccuracy: mean(topicAccuracy),
    segments: system.flat().length,
  };
}

/** Segments as equal as can be, and as near `length` as can be. */
function evenly(utterances: number, length: number): number[] {
  const count = Math.max(1, Math.round(utterances / length));
  const edge = (segment: number) => Math.round((segment * utterances) / count);
  return Array.from({ length: count }, (_, segment) => edge(segment + 1) - edge(segment));
}

/** Scores a system's segment lengths for each document, beside two answers that never look at the text. */
export function topicReport(allGold: SegmentLengths[], allSystem: SegmentLengths[]): TopicReport {
  const [gold, system] = [allGold, allSystem].map((set) => set.filter((lengths) => lengths.length > 0));
  const goldSegments = gold.flat().length;
  const meanLength = size(gold.flat()) / goldSegments;
  const whole = gold.map((lengths) => [size(lengths)]);
  const even = gold.map((lengths) => evenly(size(lengths), meanLength));
  return {
    documents: gold.length,
    goldSegments,
    system: scores(gold, system),
    noBoundary: scores(gold, whole),
    evenSpacing: scores(gold, even),
    agreement: agreement(gold.flatMap(gapLabels), system.flatMap(gapLabels)),
  };
}
