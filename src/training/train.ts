import { createHash } from "node:crypto";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../errors.ts";
import { checksumsOf } from "../model/folder/checksums.ts";
import { isTransformer, LEXICON } from "../model/folder/folder.ts";
import { folderFiles, weightFiles } from "../model/folder/manifest.ts";
import { checkOptions } from "../options.ts";
import { locateModel } from "../pipeline/load.ts";
import { variantOf } from "../tree/variants.ts";
import { type FeederData, feed } from "./batches/feeder.ts";
import { BATCHES_A_ROUND } from "./batches/sampler.ts";
import { readCorpus } from "./data/corpus.ts";
import { type Plan, type TrainOptions, trainOptions } from "./options.ts";
import { type Blueprint, fromEncoder, fromModel } from "./run/blueprint.ts";
import { claim, hashData } from "./run/checkpoint.ts";
import { checkPython } from "./run/python.ts";
import { Trainer } from "./run/trainer.ts";

export interface TrainEvent {
  step: number;
  steps: number;
  loss?: number;
  dev?: Record<string, number>;
  temperature?: number;
  /** The heads and neurons that pruning has left in each layer. */
  pruned?: number[];
  /** With `heads`, how many of the batches the encoder has read. */
  encoded?: number;
  batches?: number;
}

const PRUNING_BATCHES = 40;
const EPOCHS = 4;

/** The frames that a run needs from step `from` on. */
function frames(data: FeederData, from: number): AsyncGenerator<Uint8Array> {
  // Even with nothing to learn, a network needs a sample of text to be narrowed by, and a pretrained one to be quantised by.
  const needsSample =
    (isTransformer(data.manifest) && !data.plan.float) || (data.plan.init && Object.keys(data.plan.network).length > 0);
  const steps = data.plan.steps || (data.plan.pruning ? PRUNING_BATCHES : needsSample ? BATCHES_A_ROUND : 0);
  return feed(data, from, steps);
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

/** Trains a model into `out`. Called again with the same options, it goes on from its last checkpoint. */
export async function train(options: TrainOptions, onEvent?: (event: TrainEvent) => void): Promise<void> {
  const trainer = new Trainer(options?.signal);
  await trainWith(trainer, options, onEvent).finally(() => trainer.close());
}

/** `train`, in a Python process that other runs may have used. */
export async function trainWith(
  trainer: Trainer,
  options: TrainOptions,
  onEvent?: (event: TrainEvent) => void,
): Promise<void> {
  const plan = checkOptions(trainOptions, options);
  if (plan.encoder && plan.init) throw new InputError("give --encoder or --init, not both");
  if (!plan.encoder && (plan.recurrent || plan.vocabulary))
    throw new InputError("--recurrent and --vocabulary need --encoder");
  if (plan.heads && (plan.encoder || plan.fresh || plan.teacher || (plan.steps === 0 && !plan.sweep)))
    throw new InputError(
      "--heads trains on the encoder of --init: it takes no --encoder, --fresh, --teacher or --steps 0",
    );
  if (!plan.heads && (plan.epochs || plan.sweep)) throw new InputError("--epochs and --sweep need --heads");
  checkPython();
  const data = await hashData(plan);
  const init = plan.encoder ? undefined : await locateModel(plan.init ?? "small");
  const teacher = plan.teacher && (await locateModel(plan.teacher));
  // Unlabelled text gives no labels, so unless it is to prune a vocabulary only the feeders need all of it.
  const corpora = await Promise.all(plan.train.map((source) => readCorpus(source, plan.vocabulary === undefined)));
  await Promise.all(plan.dev.map((source) => readCorpus(source)));
  const resumeAt = await claim(plan, data);
  if (resumeAt === Infinity) return;

  let temperature = 1;
  let pruned: number[] | undefined;
  const python = (job: object, input: AsyncIterable<Uint8Array> | [] = []): Promise<void> =>
    trainer.run({ ...plan, ...job }, input, (event) => {
      temperature = event.temperature ?? temperature;
      pruned = event.pruned ?? pruned;
      onEvent?.(event);
    });
  const { manifest, tokenizer, rows, lexicon }: Blueprint = init
    ? await fromModel(init, plan, corpora)
    : await fromEncoder(plan, corpora, () => python({ task: "describe" }));
  corpora.length = 0;
  if (manifest.variant === "full-orig" && !manifest.parses && plan.steps > 0)
    throw new InputError("the full variant learns from trees alone, and these files have none");
  const writeManifest = (): Promise<void> =>
    writeFile(join(plan.out, "model.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeManifest();
  await writeFile(join(plan.out, "tokenizer.json"), JSON.stringify(tokenizer));
  if (lexicon) await writeFile(join(plan.out, LEXICON), JSON.stringify(lexicon));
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
    ...(plan.heads
      ? { epochs: plan.epochs ?? EPOCHS, selectBy: [] }
      : {
          validateEvery: plan.validateEvery ?? Math.ceil(plan.steps / 10),
          selectBy: manifest.variant === "full-orig" ? ["las"] : ["boundaries", "las"],
        }),
  };
  // With `heads`, Python holds all the batches, and itself skips those that it has learnt from.
  await python(job, frames({ plan, manifest, tokenizer }, plan.heads ? 0 : resumeAt));

  if (init && plan.heads) {
    const written = [LEXICON, ...plan.heads.map((head) => `${head}.onnx`)];
    for (const file of folderFiles(manifest).filter((file) => !written.includes(file)))
      await copyFile(join(init, file), join(plan.out, file));
  } else {
    const hash = createHash("sha256");
    for (const file of plan.export ? weightFiles(manifest) : []) hash.update(await readFile(join(plan.out, file)));
    manifest.temperature = temperature;
    if (pruned) manifest.network.pruned = pruned;
    manifest.weights = hash.digest("hex").slice(0, 16);
  }
  manifest.checksums = plan.export ? await checksumsOf(plan.out, folderFiles(manifest)) : undefined;
  await writeManifest();
  await writeFile(join(plan.out, "checkpoint", "finished"), "");
}
