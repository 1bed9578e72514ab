/** Tables and plots that have a part for each condition. */
import type { Condition } from "../../document/conditions.ts";
import type { Family } from "../plan/systems.ts";
import type { Results } from "../results/results.ts";
import { CONDITION_NAMES, distinct, scoredSystems } from "./figures.ts";
import { type Content, type Html, html, table } from "./markup.ts";

const FAMILY_NAMES: Record<Family, string> = {
  parser: "parsers",
  classifier: "classifiers",
  baseline: "baselines",
  llm: "language models",
};

export const titleOf = (condition: Condition): string => `${CONDITION_NAMES[condition]} (${condition})`;

export function conditionTable<Row>(
  { conditions }: Results,
  corner: string,
  rows: Row[],
  name: (row: Row) => Content,
  cell: (row: Row, condition: Condition) => Content,
): Html {
  return table(
    [corner, ...conditions.map((condition) => html`${CONDITION_NAMES[condition]}<small>${condition}</small>`)],
    rows.map((row) => [name(row), ...conditions.map((condition) => cell(row, condition))]),
  );
}

/** A plot for each condition that has any of the rows. */
export function conditionPlots<Row extends { condition: Condition }>(
  { conditions }: Results,
  rows: Row[],
  plot: (title: string, rows: Row[]) => Html,
): Html {
  const plots = conditions.map((condition) => {
    const own = rows.filter((row) => row.condition === condition);
    return own.length > 0 && plot(titleOf(condition), own);
  });
  return html`<div class="plots">${plots}</div>`;
}

export const kindOf = ({ systems }: Results, system: string): Family =>
  systems.find(({ name }) => name === system)?.family as Family;

export const legend = (results: Results): Html =>
  html`<p class="legend">${distinct(scoredSystems(results), ({ family }) => family).map(
    (family) => html`<span class="${family}">●</span> ${FAMILY_NAMES[family]} &ensp;`,
  )}</p>`;
