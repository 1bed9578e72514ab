/** The report's sections on where systems succeed, and at what cost. */

import { isPunctuated } from "../plan/systems.ts";
import type { Results } from "../results/results.ts";
import { conditionPlots, conditionTable, kindOf, legend, titleOf } from "./columns.ts";
import { distinct, oneDecimal, scoredSystems, scoreOf, segmentationsOf, withInterval } from "./figures.ts";
import { type Content, html, section, table } from "./markup.ts";
import { curvePlot, speedPlot } from "./plots.ts";

function kinds(results: Results): Content {
  const conditions = results.conditions.filter(isPunctuated);
  const shown = results.scores.some(({ condition, kinds }) => isPunctuated(condition) && kinds.words !== undefined);
  const lead =
    "F1 on the boundaries that follow a punctuation mark / on those that follow a bare word, such as the end of a heading.";
  return (
    shown &&
    section(
      "Kinds of boundary",
      lead,
      conditionTable(
        { ...results, conditions },
        "System",
        scoredSystems(results).filter(({ name }) => conditions.some((own) => scoreOf(results, name, own))),
        ({ name }) => name,
        ({ name }, condition) => {
          const score = scoreOf(results, name, condition);
          return score && `${oneDecimal(score.kinds.punctuation)} / ${oneDecimal(score.kinds.words)}`;
        },
      ),
    )
  );
}

function genreScores({ conditions, scores }: Results): Content {
  const genres = [...new Set(scores.flatMap((score) => Object.keys(score.genres)))];
  const tables = conditions.map((condition, c) => {
    const own = scores.filter((score) => score.condition === condition);
    const rows = genres.map((genre) => {
      const best = oneDecimal(Math.max(...own.map((score) => score.genres[genre] ?? 0)));
      const cell = (f1?: number): Content =>
        f1 === undefined
          ? undefined
          : html`<td class="${oneDecimal(f1) === best && "best"}" style="background: rgb(43 123 214 / ${0.4 * (f1 / 100) ** 2})">${oneDecimal(f1)}</td>`;
      return [genre, ...own.map((score) => cell(score.genres[genre]))];
    });
    return html`<details ${c === 0 && "open"}><summary>${titleOf(condition)}</summary>${table(["Genre", ...own.map(({ system }) => html`<span class="upright">${system}</span>`)], rows)}</details>`;
  });
  return (
    genres.length > 1 &&
    section(
      "Genres",
      "F1 on each genre's test documents. A stronger blue is a higher score, and each genre's best is bold.",
      tables,
    )
  );
}

function curves(results: Results): Content {
  if (results.curves === undefined) return undefined;
  const { system, points } = results.curves;
  const lead = `The F1 of ${system} when it learns from part of the training set, for the same number of steps. Each part
lies within the next, and has the same mix of genres. The band is the 95% interval.`;
  return section(
    "How much data does it take?",
    lead,
    conditionPlots(results, points, (title, own) => curvePlot(title, kindOf(results, system), own)),
  );
}

function genreEffects(results: Results): Content {
  if (results.genres === undefined) return undefined;
  const { system, effects } = results.genres;
  const lead = `How the F1 of ${system} on a genre changes when it is trained without that genre, or only on it, for the same number
of steps. A large loss without it means that the other genres do not teach it. A large loss with only it means that they help.`;
  return section(
    "Does one genre teach another?",
    lead,
    conditionTable(
      results,
      "Genre",
      distinct(effects, ({ genre }) => genre),
      (genre) => genre,
      (genre, condition) => {
        const effect = effects.find((own) => own.genre === genre && own.condition === condition);
        return (
          effect &&
          html`<td>without: ${withInterval(effect.without)}<br>only: ${withInterval(effect.only)}<small>from F1 ${oneDecimal(effect.f1)}; documents: ${effect.documents}</small></td>`
        );
      },
    ),
  );
}

function downstream(results: Results): Content {
  if (results.downstream === undefined) return undefined;
  const { parser, scores } = results.downstream;
  const names: Record<string, string> = { none: "no segmentation", gold: "the true sentences" };
  const lead = `One parser (the model “${parser}”) was given the true words, cut into each system's sentences (its first seed's). The figures are
LAS / UAS / LS: the percentage of words that get the right head and label / the right head / the right label.`;
  return section(
    "What is segmentation worth to a parser?",
    lead,
    conditionTable(
      results,
      "Segmentation",
      segmentationsOf(results),
      (name) => (Object.hasOwn(names, name) ? html`<i>${names[name]}</i>` : name),
      (name, condition) => {
        const score = scores.find((own) => own.segmentation === name && own.condition === condition);
        return (
          score && html`<td><b>${oneDecimal(score.las)}</b> / ${oneDecimal(score.uas)} / ${oneDecimal(score.ls)}</td>`
        );
      },
    ),
  );
}

function speed(results: Results): Content {
  const points = results.scores.flatMap(({ system, condition, f1, wordsPerSecond }) =>
    wordsPerSecond ? { label: system, kind: kindOf(results, system), condition, f1, speed: wordsPerSecond } : [],
  );
  const lead = `Higher is more accurate, and further right is faster; beside each name are its words a second. Speed is for one core, without the time to load a model. Commands and
language models are timed by the clock, start-up included. These are single, rough measurements.`;
  return (
    points.length > 0 &&
    section("Accuracy against speed", lead, [legend(results), conditionPlots(results, points, speedPlot)])
  );
}

export const analysisSections = (results: Results): Content =>
  [kinds, genreScores, curves, genreEffects, downstream, speed].map((analysis) => analysis(results));
