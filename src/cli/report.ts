import type { CorpusStats, GenreStats } from "../eval/corpus-stats.ts";
import type { Report } from "../eval/evaluate.ts";
import type { Average } from "../eval/metrics/boundaries.ts";
import { TREE_METRICS } from "../eval/metrics/trees.ts";
import type { BoundaryResult } from "../eval/runs.ts";
import { formatTable, twoDecimals } from "./table.ts";

const CLUSTERS_SHOWN = 12;

/** JSON in which figures have the two decimals of the tables. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, (_, item) => (typeof item === "number" ? Number(twoDecimals(item)) : item), 2)}\n`;
}

function boundaryTables(results: BoundaryResult[]): string[] {
  const table = (title: string, third: string, parts: (result: BoundaryResult) => [string, Average][]): string => {
    const rows = results.flatMap((result) =>
      parts(result)
        .filter(([, { documents }]) => documents > 0)
        .map(([part, { documents, precision, recall, f1, interval }]) => [
          ...[result.system, result.condition, part, documents],
          ...[precision, recall, f1].map(twoDecimals),
          interval.map(twoDecimals).join("-"),
        ]),
    );
    const header = ["System", "Condition", third, "Documents", "Precision", "Recall", "F1", "95% interval"];
    return rows.length > 0 ? `${title}\n${formatTable(header, rows, 3)}` : "";
  };
  const errors = results.flatMap(({ system, condition, errors = [] }) =>
    errors.map(({ kind, document = "", before, after }) => [system, condition, document, kind, `${before} ‖ ${after}`]),
  );
  return [
    table("Boundaries, averaged over documents", "At", (result) => [
      ["all", result],
      ["punctuation", result.punctuation],
      ["words", result.words],
    ]),
    table("Boundaries by genre", "Genre", ({ genres }) =>
      Object.keys(genres).length > 1 ? Object.entries(genres) : [],
    ),
    errors.length > 0
      ? `Errors\n${formatTable(["System", "Condition", "Document", "Boundary", "Context"], errors, 5)}`
      : "",
  ];
}

/** As udeval spells those that are not in capitals. */
const METRIC_NAMES = ["Tokens", "Sentences", "Words", "UFeats", "AllTags", "Lemmas"];

export function formatReport({ boundaries = [], trees, downstream, commas }: Report): string {
  const tables = boundaryTables(boundaries);
  if (trees) {
    const rows = TREE_METRICS.map((metric) => {
      const { precision, recall, f1, alignedAccuracy } = trees[metric];
      const name = METRIC_NAMES.find((name) => name.toLowerCase() === metric) ?? metric.toUpperCase();
      return [
        name,
        ...[precision, recall, f1, alignedAccuracy].map((value) => (value === undefined ? "" : twoDecimals(value))),
      ];
    });
    tables.push(`Trees\n${formatTable(["Metric", "Precision", "Recall", "F1", "Aligned accuracy"], rows)}`);
  }
  if (downstream) {
    const rows = downstream.map(({ segmentation, sentences, las, uas, ls }) => [
      segmentation,
      sentences,
      ...[las, uas, ls].map(twoDecimals),
    ]);
    tables.push(`Parsing the gold words\n${formatTable(["Segmentation", "Sentences", "LAS", "UAS", "LS"], rows)}`);
  }
  if (commas) {
    const rows = commas.systems.map(({ system, accuracy, endingF1, otherF1 }) => [
      system,
      ...[accuracy, endingF1, otherF1].map(twoDecimals),
    ]);
    const title = `Chinese commas: ${commas.ending} of ${commas.commas} end a sentence`;
    tables.push(`${title}\n${formatTable(["System", "Accuracy", "F1, ending", "F1, other"], rows)}`);
  }
  return tables.filter(Boolean).join("\n");
}

export function formatStats({ total, genres }: CorpusStats): string {
  const table = (title: string, header: string[], row: (stats: GenreStats) => (string | number)[]): string => {
    const rows = [...Object.entries(genres), ["Total", total] as const].map(([genre, stats]) => [genre, ...row(stats)]);
    return `${title}\n${formatTable(["Genre", ...header], rows)}`;
  };
  const share = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
  const frequent = total.clusters.slice(0, CLUSTERS_SHOWN).map(({ cluster }) => cluster);
  return [
    table(
      "Sizes",
      [
        "Documents",
        "Paragraphs",
        "Sentences",
        "Tokens",
        "Words",
        "Punctuation",
        "Clusters",
        "Density",
        "Sentence length",
      ],
      (s) => [
        ...[s.documents, s.paragraphs, s.sentences, s.tokens, s.words, s.punctuation, s.punctuationClusters],
        share(s.punctuation, s.tokens),
        s.sentenceLength.toFixed(1),
      ],
    ),
    table("Boundaries", ["At punctuation", "Share", "At words", "Share"], (s) =>
      [s.punctuationBoundaries, s.wordBoundaries].flatMap((count) => [count, share(count, s.sentences)]),
    ),
    table("How often a punctuation cluster ends a sentence, in percent", frequent, ({ clusters }) =>
      frequent.map((mark) => clusters.find(({ cluster }) => cluster === mark)?.precision.toFixed(1) ?? "-"),
    ),
  ].join("\n");
}
