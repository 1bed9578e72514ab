/** The scores and sizes of topic sets, as tables or JSON. */
import type { TopicReport } from "../eval/topics/report.ts";
import type { TopicStats } from "../eval/topics/stats.ts";
import { formatTable } from "./table.ts";

const figure = (value: number | null): string => value?.toFixed(3) ?? "-";
export const formatTopicJson = (topics: unknown): string =>
  `${JSON.stringify({ topics }, (_, item) => (typeof item === "number" ? Number(item.toFixed(4)) : item), 2)}\n`;

export function formatTopicReport({
  documents,
  goldSegments,
  system,
  noBoundary,
  evenSpacing,
  agreement,
}: TopicReport): string {
  const rows = Object.entries({ system, "no boundary": noBoundary, "even spacing": evenSpacing }).map(
    ([name, scores]) => [
      name,
      ...[scores.pk, scores.windowDiff, scores.macroF1, scores.topicAccuracy].map(figure),
      scores.segments,
    ],
  );
  return [
    `Topics: ${documents} documents, ${goldSegments} gold segments\n`,
    formatTable(["Answer", "Pk", "WindowDiff", "Macro F1", "Topic accuracy", "Segments"], rows),
    "\nAgreement on each gap between utterances\n",
    formatTable(
      ["Observed", "Cohen's kappa", "Gwet's AC1"],
      [[agreement.observed, agreement.kappa, agreement.ac1].map(figure)],
      0,
    ),
  ].join("");
}

export function formatTopicStats(stats: TopicStats): string {
  const rows = Object.entries({
    "Tokens in an utterance": stats.tokensPerUtterance,
    "Utterances in a document": stats.utterancesPerDocument,
    "Segments in a document": stats.segmentsPerDocument,
    "Utterances in a segment": stats.utterancesPerSegment,
  }).map(([name, { total, mean, min, max }]) => [name, total, mean.toFixed(2), min, max]);
  return `Topics: ${stats.documents} documents\n${formatTable(["", "Total", "Mean", "Least", "Most"], rows)}`;
}
