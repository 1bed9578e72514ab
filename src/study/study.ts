/** The whole study: check the data, run the rivals, train the systems, and score them all alike. */
import { CONDITIONS } from "../document/conditions.ts";
import type { Ends, StudyContext, SystemPredictions } from "./context.ts";
import { type Learnt, trialsOf } from "./plan/design.ts";
import { planStudy, type Study, type StudyPlan } from "./plan/plan.ts";
import { ENSEMBLE, recipeOf, type Trained } from "./plan/systems.ts";
import type { Results } from "./results/results.ts";
import { unite } from "./results/scoring.ts";
import { tabulate } from "./results/tabulate.ts";
import { runRivals } from "./rivals/rival.ts";
import { genreEffects, learningCurve } from "./runs/ablations.ts";
import { parseDownstream } from "./runs/downstream.ts";
import { lacksTrees, withTrees } from "./runs/silver.ts";
import { secondsOf } from "./runs/speed.ts";
import { runTrials, type Trial } from "./runs/trials.ts";

/** The runs on the whole training set, with silver trees where a system needs them. */
async function mainTrials({ context, data, tests, trained }: StudyPlan): Promise<Trial[]> {
  const given: Learnt = { train: data.train.documents, dev: data.dev.documents };
  const silver =
    trained.some((system) => recipeOf(system).needsTrees) && [...given.train, ...given.dev].some(lacksTrees);
  const parsed = silver
    ? { train: await withTrees(given.train, context), dev: await withTrees(given.dev, context) }
    : given;
  return [...tests].flatMap(([condition, test]) =>
    trialsOf(trained, condition, context.options.seeds, { given, parsed, test }),
  );
}

/** Each trained system's predictions in each condition, with the ensemble's. */
async function entriesOf(
  trials: Trial[],
  endsOf: (trial: Trial) => Ends,
  context: StudyContext,
): Promise<SystemPredictions[]> {
  const entries: SystemPredictions[] = [];
  for (const first of trials.filter(({ seed }) => seed === 1)) {
    const { system, condition } = first;
    context.onProgress({ task: `timing ${system}, ${condition}`, fraction: trials.indexOf(first) / trials.length });
    const seeds = trials.filter((trial) => trial.system === system && trial.condition === condition).map(endsOf);
    entries.push({ system, condition, seeds, seconds: await secondsOf(first, context) });
  }
  for (const condition of context.options.systems.includes("ensemble") ? CONDITIONS : []) {
    const [one, other] = entries.filter(
      (entry) => entry.condition === condition && ENSEMBLE.includes(entry.system as Trained),
    );
    if (one === undefined) continue;
    const seeds = one.seeds.map((ends, s) => unite(ends, other.seeds[s]));
    entries.push({
      system: "ensemble",
      condition,
      seeds,
      seconds: (one.seconds as number) + (other.seconds as number),
    });
  }
  return entries;
}

export async function compare(study: Study): Promise<Results> {
  const plan = await planStudy(study);
  const { context, conditions, tests, analyses } = plan;
  await context.store.claim();
  for (const note of plan.notes) study.onNote?.(note);
  const rivals = await runRivals(plan.rivals, tests, context, study.onNote);

  const trials = await mainTrials(plan);
  const { system } = analyses;
  const analysed = conditions
    .map((condition) => trials.filter((trial) => trial.system === system && trial.condition === condition))
    .filter((seeds) => seeds.length > 0);
  const curves = analyses.curves ? analysed.map((seeds) => learningCurve(seeds, context.options.shares)) : [];
  const genres = analyses.genres ? analysed.map(genreEffects) : [];
  const predictions = await runTrials([...trials, ...[...curves, ...genres].flatMap((each) => each.trials)], context);
  const endsOf = (trial: Trial): Ends => predictions.get(trial) as Ends;
  const entries = [...(await entriesOf(trials, endsOf, context)), ...rivals.entries];

  return {
    ...tabulate(plan, entries, rivals.notRun),
    ...(curves.length > 0 && { curves: { system, points: curves.flatMap(({ read }) => read(endsOf)) } }),
    ...(genres.length > 0 && { genres: { system, effects: genres.flatMap(({ read }) => read(endsOf)) } }),
    ...(analyses.downstream && { downstream: await parseDownstream(tests, entries, context) }),
  };
}
