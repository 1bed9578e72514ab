/** Trains each system, and keeps what it says of the test set. */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import pMap from "p-map";
import type { Condition } from "../../document/conditions.ts";
import type { Document } from "../../document/document.ts";
import type { Segmenter } from "../../eval/baselines.ts";
import { runSegmenter } from "../../eval/runs.ts";
import { load } from "../../pipeline/load.ts";
import type { Model } from "../../pipeline/model.ts";
import type { TrainOptions } from "../../training/options.ts";
import { Trainer } from "../../training/run/trainer.ts";
import { trainWith } from "../../training/train.ts";
import type { Ends, StudyContext } from "../context.ts";
import { sum } from "../plan/splits.ts";
import { recipeOf, type Trained } from "../plan/systems.ts";
import { stage } from "../progress.ts";
import { fingerprint, hashOf } from "../store.ts";

/** One training run. Its documents are already under its condition. */
export interface Trial {
  system: Trained;
  condition: Condition;
  seed: number;
  train: Document[];
  dev: Document[];
  test: Document[];
  /** How its training set differs from the whole, for messages. */
  subset?: string;
}

const STEPS_BETWEEN_CHECKS = 250;

/** A trained model reads a paragraph's end as it did in training: as a newline, with context on both sides. */
export const segmenterOf =
  (model: Model): Segmenter =>
  async (text) =>
    (await model.segment(text.replace(/\n(?=\s*\n)/g, " "))).map(({ end }) => end);

/** All that decides a run, but for its data. Without noise, a model sees its own condition and no other. */
function settings({ system, seed }: Trial, { options }: StudyContext): Partial<TrainOptions> {
  const { steps, batch, rate, init, encoder } = options;
  const { variant, network = { classifier: false }, weights } = recipeOf(system);
  return {
    ...{ variant, network, weights, seed, steps, batch, rate },
    ...(encoder ? { encoder } : { fresh: init === undefined, neutral: true, rounded: 0 }),
    noise: 0,
    frozen: true,
    wholeDocuments: true,
    validateEvery: Math.max(Math.ceil(steps / 10), Math.min(STEPS_BETWEEN_CHECKS, Math.ceil(steps / 2))),
  };
}

export const keyOf = (trial: Trial, context: StudyContext): string =>
  hashOf(
    settings(trial, context),
    recipeOf(trial.system).source,
    context.start,
    [trial.train, trial.dev, trial.test].map(fingerprint),
  );

/** Only the first seed's models on the whole training set are kept. */
export const folderOf = (trial: Trial, context: StudyContext): string =>
  context.store.path("models", `${trial.system}.${trial.condition}.${keyOf(trial, context)}`);

async function attempt(
  trial: Trial,
  context: StudyContext,
  trainer: Trainer,
  onStep: (step: number) => void,
): Promise<Ends> {
  const { store, options } = context;
  const { source, needsTrees = false } = recipeOf(trial.system);
  const out = folderOf(trial, context);
  const plan = {
    ...settings(trial, context),
    out,
    init: options.init,
    threads: options.encoder ? options.threads : 1,
    checkpointSeconds: 60,
    morphology: false,
    train: [{ ...source, file: await store.file(trial.train, needsTrees) }],
    dev: trial.dev.length > 0 ? [{ only: source?.only, file: await store.file(trial.dev, needsTrees) }] : [],
  };
  await trainWith(trainer, plan, ({ step }) => onStep(step));
  const model = await load(out, { threads: plan.threads });
  return runSegmenter(trial.test, segmenterOf(model)).finally(() => model.close());
}

/** Each trial's predictions. Those that are not in the cache run side by side, with a core each. */
export async function runTrials(trials: Trial[], context: StudyContext): Promise<Map<Trial, Ends>> {
  const { store, options, onProgress } = context;
  const results = new Map<Trial, Ends>();
  for (const trial of trials) {
    const found = await store.find<Ends>(keyOf(trial, context));
    if (found) results.set(trial, found);
  }
  const cost = ({ system }: Trial): number => recipeOf(system).cost ?? 1;
  const advance = stage(sum(trials.map(cost)), sum([...results.keys()].map(cost)), onProgress);
  const all = Array.from({ length: options.encoder ? 1 : options.threads }, () => new Trainer());
  const idle = [...all];
  const running = new Map<string, Promise<Ends>>();

  const run = async (trial: Trial): Promise<void> => {
    const trainer = idle.pop() as Trainer;
    const { system, condition, seed, subset } = trial;
    const name = [system, condition, `seed ${seed}`, ...(subset ? [subset] : [])].join(", ");
    let reached = 0;
    const onStep = (step: number): void => {
      const task = `${results.size}/${trials.length} runs done; training ${name}`;
      advance((cost(trial) * (step - reached)) / options.steps, task);
      reached = step;
    };
    onStep(0);
    // Two subsets of a small corpus may be the same.
    const key = keyOf(trial, context);
    const twin = running.get(key);
    const ends = twin ?? store.keep(key, () => attempt(trial, context, trainer, onStep));
    running.set(key, ends);
    results.set(trial, await ends);
    onStep(options.steps);
    const folder = folderOf(trial, context);
    if (!twin) await rm(seed === 1 && !subset ? join(folder, "checkpoint") : folder, { recursive: true, force: true });
    idle.push(trainer);
  };
  const waiting = trials.filter((trial) => !results.has(trial));
  await pMap(waiting, run, { concurrency: all.length }).finally(() =>
    Promise.all(all.map((trainer) => trainer.close())),
  );
  return results;
}
