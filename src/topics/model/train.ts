import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import * as z from "zod";
import { InputError } from "../../errors.ts";
import { fileName } from "../../formats/io/files.ts";
import { checkOptions } from "../../options.ts";
import { Random } from "../../random.ts";
import { readLabelled } from "../input/records.ts";
import type { Labelled } from "../input/utterance.ts";
import type { TopicWeights } from "./evidence.ts";
import { examplesOf, fitEpochs, meanLoss } from "./fit.ts";
import { BUNDLED_TOPICS, formatOf, readTopicFolder, TOPIC_FORMAT, writeTopicFolder } from "./folder.ts";

const topicTrainOptions = z.strictObject({
  train: z.array(z.string()).min(1),
  dev: z.array(z.string()).default([]),
  out: z.string().min(1),
  init: z.string().optional().describe("the topic model to start from (default: the bundled one)"),
  fresh: z.boolean().default(false).describe("keep the table of meanings, and start every weight from zero"),
  epochs: z.int().positive().default(8).describe("passes over the topic set"),
  rate: z.number().positive().default(0.1).describe("the peak learning rate"),
  restoring: z.number().min(0).max(1).default(0.25).describe("the share of documents also given as a draft to restore"),
  seed: z.int().default(1).describe("the seed of every random choice"),
});

export type TopicTrainOptions = z.input<typeof topicTrainOptions>;

async function readSets(paths: string[]): Promise<Labelled[]> {
  const documents: Labelled[] = [];
  for (const path of paths) {
    const before = documents.length;
    for await (const document of readLabelled(path)) if (document.utterances.length > 1) documents.push(document);
    if (documents.length === before)
      throw new InputError("no record has two or more utterances", { file: fileName(path) });
  }
  return documents;
}

/** Trains a topic model on JSON Lines of `{utterances, segments}`, and keeps the epoch that does best on `dev`. */
export async function trainTopics(options: TopicTrainOptions, progress?: (message: string) => void): Promise<void> {
  const { out, init, fresh, restoring, seed, ...plan } = checkOptions(topicTrainOptions, options as object);
  if (fresh && init) throw new InputError("a topic model starts either fresh or from --init");
  if (existsSync(out) && (await readdir(out)).length > 0)
    throw new InputError("the folder is not empty", { file: out });
  const start = init ?? BUNDLED_TOPICS;
  if ((await formatOf(start)) !== TOPIC_FORMAT)
    throw new InputError("a topic model of format 1 runs, but trains no further: leave out --init", { file: start });
  const sets = [await readSets(plan.train), await readSets(plan.dev)];

  const stored = await readTopicFolder(start);
  const weights: TopicWeights = fresh ? { spans: new Map(), gaps: new Map() } : stored.weights;
  const random = new Random(seed);
  progress?.(`reading ${sets[0].length} documents`);
  const train = await examplesOf(stored.knowledge, sets[0], restoring, random);
  const dev = await examplesOf(stored.knowledge, sets[1], 0, random);

  let best = { loss: Infinity, weights };
  for (const { epoch, loss } of fitEpochs(weights, train, plan, random)) {
    const devLoss = meanLoss(dev, weights);
    progress?.(
      `epoch ${epoch}/${plan.epochs}  loss ${loss.toFixed(4)}${dev.length > 0 ? `  dev ${devLoss.toFixed(4)}` : ""}`,
    );
    if (devLoss <= best.loss) best = { loss: devLoss, weights: structuredClone(weights) };
  }
  await writeTopicFolder(out, start, best.weights);
}
