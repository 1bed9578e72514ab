import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Piscina } from "piscina";
import { locateModel } from "../model/locate.ts";
import { WEIGHT_FILES } from "../model/manifest.ts";
import { checkOptions } from "../pipeline/options.ts";
import { InputError } from "../text/errors.ts";
import { variantOf } from "../tree/variants.ts";
import { type Blueprint, fromEncoder, fromModel } from "./blueprint.ts";
import { readCorpus } from "./corpus.ts";
import type { FeederData } from "./feeder.ts";
import { type Plan, type TrainOptions, trainOptions } from "./options.ts";
import { checkPython, runPython, SCRIPTS } from "./python.ts";
import { BATCHES_A_ROUND } from "./sampler.ts";
import type { Series } from "./series.ts";

export interface TrainEvent {
  step: number;
  steps: number;
  loss?: number;
  dev?: Record<string, number>;
  temperature?: number;
}

const TRAINER = join(SCRIPTS, "trainer", "main.py");

/** The development frames, then the batches from step `from` on, built ahead in worker threads. */
async function* frames(data: FeederData, from: number): AsyncGenerator<Uint8Array> {
  const { feeders } = data.plan;
  // Even with nothing to learn, a pretrained encoder needs a sample of text to be quantised by.
  const steps = data.plan.steps || (data.manifest.window && !data.plan.float ? BATCHES_A_ROUND : 0);
  if (steps === 0) return;
  const filename = new URL("../../dist/training/feeder.js", import.meta.url).href;
  const resourceLimits = { maxOldGenerationSizeMb: 16_000, maxYoungGenerationSizeMb: 192 };
  const pool = new Piscina({ filename, workerData: data, minThreads: feeders, maxThreads: feeders, resourceLimits });
  try {
    const ahead: Promise<Uint8Array[]>[] = [pool.run("dev")];
    for (let round = Math.floor(from / BATCHES_A_ROUND); ahead.length > 0; ) {
      for (; ahead.length <= 2 * feeders && round * BATCHES_A_ROUND < steps; round++) {
        const first = round * BATCHES_A_ROUND;
        ahead.push(pool.run(round).then((batches) => batches.slice(Math.max(from - first, 0), steps - first)));
        ahead.at(-1)?.catch(() => {});
      }
      yield* await (ahead.shift() as Promise<Uint8Array[]>);
    }
  } finally {
    await pool.destroy();
  }
}

/** Claims the output folder, and returns the step to go on from: Infinity if this very run has finished. */
async function claim(plan: Plan): Promise<number> {
  const checkpoint = join(plan.out, "checkpoint");
  const record = join(checkpoint, "plan.json");
  const wanted = JSON.stringify({ ...plan, threads: undefined, feeders: undefined, checkpointSeconds: undefined });
  const names = existsSync(checkpoint) ? await readdir(checkpoint) : [];
  const saved = names.flatMap((name) => /^state-(\d+)\.pt$/.exec(name)?.[1] ?? []).map(Number);
  if (names.includes("plan.json") && (await readFile(record, "utf8")) === wanted) {
    return names.includes("finished") ? Infinity : Math.max(0, ...saved);
  }
  const ours = names.includes("plan.json") && !names.includes("finished") && saved.length === 0;
  if (!ours && existsSync(plan.out) && (await readdir(plan.out)).length > 0) {
    throw new InputError("it holds other files or a run with other options; name an empty folder", { file: plan.out });
  }
  await mkdir(checkpoint, { recursive: true });
  await writeFile(record, wanted);
  return 0;
}

/** The losses that each variant learns from. The flat ones also learn full trees, so that one model can do both. */
function weightsOf(plan: Plan): Record<string, number> {
  const variant = variantOf(plan.variant);
  return {
    ...(variant === "full-orig" && { boundaries: 0, flatLabels: 0 }),
    ...(variant === "flat-none" && { flatLabels: 0 }),
    ...plan.weights,
  };
}

/**
 * Trains a model into `out`. Called again with the same options, it goes on from its last checkpoint. Many short
 * runs are quicker in a `series`.
 */
export async function train(
  options: TrainOptions,
  onEvent?: (event: TrainEvent) => void,
  series?: Series,
): Promise<void> {
  const plan = checkOptions(trainOptions, options);
  if (plan.encoder && plan.init) throw new InputError("give --encoder or --init, not both");
  if (!series) checkPython();
  const init = plan.encoder ? undefined : await locateModel(plan.init ?? "small");
  const teacher = plan.teacher && (await locateModel(plan.teacher));
  // Unlabelled text gives no labels, so unless it is to prune a vocabulary only the feeders need all of it.
  const read = series?.read ?? readCorpus;
  const corpora = await Promise.all(plan.train.map((source) => read(source, plan.vocabulary === undefined)));
  await Promise.all(plan.dev.map((source) => read(source)));
  const resumeAt = await claim(plan);
  if (resumeAt === Infinity) return;

  const jobFile = join(plan.out, "checkpoint", "job.json");
  let temperature = 1;
  const python = async (job: object, input?: AsyncIterable<Uint8Array>): Promise<void> => {
    if (series) return series.run({ ...plan, ...job }, input, onEvent);
    await writeFile(jobFile, JSON.stringify({ ...plan, ...job }));
    const onLine = (line: string): void => {
      const event: TrainEvent = JSON.parse(line);
      temperature = event.temperature ?? temperature;
      onEvent?.(event);
    };
    await runPython(TRAINER, [jobFile], { input, onLine, signal: options.signal });
  };
  const { manifest, tokenizer, rows }: Blueprint = init
    ? await fromModel(init, plan, corpora)
    : await fromEncoder(plan, corpora, () => python({ task: "describe" }));
  corpora.length = 0;
  const writeManifest = (): Promise<void> =>
    writeFile(join(plan.out, "model.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeManifest();
  await writeFile(join(plan.out, "tokenizer.json"), JSON.stringify(tokenizer));
  if (teacher && (await readFile(join(teacher, "tokenizer.json"), "utf8")) !== JSON.stringify(tokenizer)) {
    throw new InputError("a teacher must have the tokenizer of the model that it teaches", { file: teacher });
  }

  const job = {
    task: "train",
    init,
    teacher,
    average: plan.average && (await locateModel(plan.average)),
    rows,
    resumeAt,
    rate: plan.rate ?? (init && !plan.fresh ? 0.0005 : 0.002),
    trust: plan.teacherReads === "clean" ? 0 : plan.trust,
    weights: weightsOf(plan),
    validateEvery: plan.validateEvery ?? Math.ceil(plan.steps / 10),
    selectBy: manifest.variant === "full-orig" ? ["las"] : ["boundaries", "las"],
  };
  await python(job, (series?.frames ?? frames)({ plan, manifest, tokenizer }, resumeAt));

  const hash = createHash("sha256");
  for (const file of plan.export ? WEIGHT_FILES : []) hash.update(await readFile(join(plan.out, file)));
  manifest.temperature = temperature;
  manifest.weights = hash.digest("hex").slice(0, 16);
  await writeManifest();
  await writeFile(join(plan.out, "checkpoint", "finished"), "");
}
