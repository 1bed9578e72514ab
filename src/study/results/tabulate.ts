/** From a study's plan and its systems' predictions to its results. */
import type { Condition } from "../../document/conditions.ts";
import type { SystemPredictions } from "../context.ts";
import type { StudyPlan } from "../plan/plan.ts";
import { type NamedSplit, sentencesIn, wordsIn } from "../plan/splits.ts";
import { applies, recipeOf } from "../plan/systems.ts";
import { lacksTrees } from "../runs/silver.ts";
import { STUDY_FORMAT } from "../store.ts";
import { pairsOf } from "./findings.ts";
import type { Comparison, Results, Score } from "./results.ts";
import { differenceOf, scoreSeeds } from "./scoring.ts";

const sizeOf = ({ name, documents }: NamedSplit) => ({
  name,
  documents: documents.length,
  sentences: sentencesIn(documents),
  words: wordsIn(documents),
});

function trainingOf({ context: { options, parser }, data, trained }: StudyPlan): Results["training"] {
  const { steps, batch, rate, seeds, init, encoder } = options;
  const trees = data.train.documents.some(lacksTrees)
    ? `silver, from the model ${parser.name}`
    : "the training set's own";
  return {
    start: encoder ?? init ?? "small's embeddings under fresh layers",
    ...{ steps, batch, rate, seeds },
    ...(trained.some((system) => recipeOf(system).needsTrees) && { trees }),
  };
}

function scoresOf({ tests }: StudyPlan, entries: SystemPredictions[]): Score[] {
  return [...tests].flatMap(([condition, documents]) =>
    entries
      .filter((entry) => entry.condition === condition)
      .map(({ system, seeds, seconds, note }) => ({
        ...{ system, condition, note },
        ...scoreSeeds(documents, seeds),
        ...(seconds && { wordsPerSecond: wordsIn(documents) / seconds }),
      })),
  );
}

function comparisonsOf({ tests, systems }: StudyPlan, entries: SystemPredictions[]): Comparison[] {
  const seedsOf = (system: string, condition: Condition) =>
    entries.find((entry) => entry.system === system && entry.condition === condition)?.seeds;
  const names = systems.map(({ name }) => name).filter((name) => entries.some(({ system }) => system === name));
  return pairsOf(names).flatMap(({ system, against }) =>
    [...tests].flatMap(([condition, documents]) => {
      const [one, other] = [seedsOf(system, condition), seedsOf(against, condition)];
      return one && other ? { system, against, condition, ...differenceOf(documents, one, other) } : [];
    }),
  );
}

export function tabulate(plan: StudyPlan, entries: SystemPredictions[], failed: Results["notRun"]): Results {
  const { data, conditions, systems, trained, notes } = plan;
  const idle = systems.filter(({ name }) => !conditions.some((condition) => applies(name, condition)));
  return {
    format: STUDY_FORMAT,
    data: { train: sizeOf(data.train), dev: sizeOf(data.dev), test: sizeOf(data.test) },
    training: trained.length > 0 ? trainingOf(plan) : undefined,
    ...{ conditions, systems, notes },
    scores: scoresOf(plan, entries),
    notRun: [
      ...failed,
      ...idle.map(({ name }) => ({ system: name, conditions, reason: "it applies to none of these conditions" })),
    ],
    comparisons: comparisonsOf(plan, entries),
  };
}
