import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Piscina } from "piscina";
import { InputError } from "../errors.ts";
import { isTransformer } from "../model/folder/folder.ts";
import { weightFiles } from "../model/folder/manifest.ts";
import { checkOptions } from "../options.ts";
import { locateModel } from "../pipeline/load.ts";
import { unwrap } from "../runtime/threads/outcome.ts";
import { variantOf } from "../tree/variants.ts";
import type { FeederData } from "./batches/feeder.ts";
import { BATCHES_A_ROUND } from "./batches/sampler.ts";
import { readCorpus } from "./data/corpus.ts";
import { type Plan, type TrainOptions, trainOptions } from "./options.ts";
import { type Blueprint, fromEncoder, fromModel } from "./run/blueprint.ts";
import { claim, hashData } from "./run/checkpoint.ts";
import { checkPython, runPython, SCRIPTS } from "./run/python.ts";
import type { Series } from "./run/series.ts";

export interface TrainEvent {
  step: number;
  steps: number;
  loss?: number;
  dev?: Record<string, number>;
  temperature?: number;
  /** The heads and neurons that pruning has left in each layer. */
  pruned?: number[];
}

const TRAINER = join(SCRIPTS, "trainer", "main.py");
const PRUNING_BATCHES = 40;

/** The development frames, then the batches from step `from` on, built ahead in worker threads. */
async function* frames(data: FeederData, from: number): AsyncGenerator<Uint8Array> {
  const { feeders } = data.plan;
  // Even with nothing to learn, a network needs a sample of text to be narrowed by, and a pretrained one to be quantised by.
  const needsSample =
    (isTransformer(data.manifest) && !data.plan.float) || (data.plan.init && Object.keys(data.plan.network).length > 0);
  const steps = data.plan.steps || (data.plan.pruning ? PRUNING_BATCHES : needsSample ? BATCHES_A_ROUND : 0);
  if (steps === 0) return;
  const filename = new URL("../../dist/training/batches/feeder.js", import.meta.url).href;
  const resourceLimits = { maxOldGenerationSizeMb: 16_000, maxYoungGenerationSizeMb: 192 };
  const pool = new Piscina({ filename, workerData: data, minThreads: feeders, maxThreads: feeders, resourceLimits });
  const build = async (round: number | "dev"): Promise<Uint8Array[]> => unwrap(await pool.run(round));
  try {
    const ahead: Promise<Uint8Array[]>[] = [build("dev")];
    for (let round = Math.floor(from / BATCHES_A_ROUND); ahead.length > 0; ) {
      for (; ahead.length <= 2 * feeders && round * BATCHES_A_ROUND < steps; round++) {
        const first = round * BATCHES_A_ROUND;
        ahead.push(build(round).then((batches) => batches.slice(Math.max(from - first, 0), steps - first)));
        ahead.at(-1)?.catch(() => {});
      }
      yield* await (ahead.shift() as Promise<Uint8Array[]>);
    }
  } finally {
    await pool.destroy();
  }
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
  if (!plan.encoder && (plan.recurrent || plan.vocabulary))
    throw new InputError("--recurrent and --vocabulary need --encoder");
  if (!series) checkPython();
  const data = await hashData(plan);
  const init = plan.encoder ? undefined : await locateModel(plan.init ?? "small");
  const teacher = plan.teacher && (await locateModel(plan.teacher));
  // Unlabelled text gives no labels, so unless it is to prune a vocabulary only the feeders need all of it.
  const read = series?.read ?? readCorpus;
  const corpora = await Promise.all(plan.train.map((source) => read(source, plan.vocabulary === undefined)));
  await Promise.all(plan.dev.map((source) => read(source)));
  const resumeAt = await claim(plan, data);
  if (resumeAt === Infinity) return;

  const jobFile = join(plan.out, "checkpoint", "job.json");
  let temperature = 1;
  let pruned: number[] | undefined;
  const python = async (job: object, input?: AsyncIterable<Uint8Array>): Promise<void> => {
    if (series) return series.run({ ...plan, ...job }, input, onEvent);
    await writeFile(jobFile, JSON.stringify({ ...plan, ...job }));
    const onLine = (line: string): void => {
      // Libraries may print too.
      if (!line.startsWith('{"')) return;
      const event: TrainEvent = JSON.parse(line);
      temperature = event.temperature ?? temperature;
      pruned = event.pruned ?? pruned;
      onEvent?.(event);
    };
    await runPython(TRAINER, [jobFile], { input, onLine, signal: options.signal });
  };
  const { manifest, tokenizer, rows }: Blueprint = init
    ? await fromModel(init, plan, corpora)
    : await fromEncoder(plan, corpora, () => python({ task: "describe" }));
  corpora.length = 0;
  if (manifest.variant === "full-orig" && !manifest.parses && plan.steps > 0)
    throw new InputError("the full variant learns from trees alone, and these files have none");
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
  for (const file of plan.export ? weightFiles(manifest) : []) hash.update(await readFile(join(plan.out, file)));
  manifest.temperature = temperature;
  if (pruned) manifest.network.pruned = pruned;
  manifest.weights = hash.digest("hex").slice(0, 16);
  await writeManifest();
  await writeFile(join(plan.out, "checkpoint", "finished"), "");
}
