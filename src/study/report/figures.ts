/** How the terminal and the page write a study's figures. */

import type { Condition } from "../../document/conditions.ts";
import { mean } from "../../eval/metrics/bootstrap.ts";
import type { Difference, Results, Score } from "../results/results.ts";

export const CONDITION_NAMES: Record<Condition, string> = {
  pa: "Punctuation and paragraphs",
  np: "Punctuation, no paragraphs",
  "nopnx-pa": "Paragraphs, no punctuation",
  "nopnx-np": "No punctuation, no paragraphs",
};

export const oneDecimal = (value?: number): string => (value === undefined ? "-" : value.toFixed(1));
export const signed = (value: number): string =>
  `${value >= 0.05 ? "+" : ""}${value.toFixed(1)}`.replace("-0.0", "0.0");
export const withInterval = ({ difference, interval: [low, high] }: Difference): string =>
  `${signed(difference)} [${signed(low)}, ${signed(high)}]`;

export const scoreOf = ({ scores }: Results, system: string, condition: Condition): Score | undefined =>
  scores.find((score) => score.system === system && score.condition === condition);

/** The systems that have any score. */
export const scoredSystems = ({ systems, scores }: Results): Results["systems"] =>
  systems.filter(({ name }) => scores.some(({ system }) => system === name));

/** The mean F1 of a system that was run in every condition. */
export function meanScore(results: Results, system: string): number | undefined {
  const scores = results.conditions.flatMap((condition) => scoreOf(results, system, condition)?.f1 ?? []);
  return scores.length === results.conditions.length ? mean(scores) : undefined;
}

/** The distinct values of a field, in the order in which they first come. */
export const distinct = <Row, Value>(rows: Row[], field: (row: Row) => Value): Value[] => [...new Set(rows.map(field))];

/** The rows of the downstream analysis. */
export const segmentationsOf = (results: Results): string[] =>
  results.downstream ? ["none", ...scoredSystems(results).map(({ name }) => name), "gold"] : [];
