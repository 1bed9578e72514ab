import { existsSync } from "node:fs";
import { appendFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../errors.ts";
import { fileName } from "../../formats/io/files.ts";
import { checkOptions } from "../../options.ts";
import { Random } from "../../random.ts";
import { checkPython, runPython, SCRIPTS } from "../../training/run/python.ts";
import { readLabelled } from "../input/records.ts";
import type { Labelled } from "../input/utterance.ts";
import { mergeAtRandom, toBoundaries } from "../segments.ts";
import { BUNDLED_TOPICS, probe, readTopicFolder, type TopicManifest } from "./folder.ts";
import { type Lexicon, lexicon } from "./lexicon.ts";
import { countRarity } from "./rarity.ts";
import { windows } from "./windows.ts";

const topicTrainOptions = z.strictObject({
  train: z.array(z.string()).min(1),
  dev: z.array(z.string()).default([]),
  out: z.string().min(1),
  init: z.string().optional().describe("the topic model to start from (default: the bundled one)"),
  fresh: z.boolean().default(false).describe("start from no topic model"),
  epochs: z.int().positive().default(8).describe("passes over the topic set"),
  rate: z.number().positive().default(0.002).describe("the peak learning rate"),
  restoring: z.number().min(0).max(1).default(0.25).describe("the share of documents given as a draft to restore"),
  seed: z.int().default(1).describe("the seed of every random choice"),
});

export type TopicTrainOptions = z.input<typeof topicTrainOptions>;

const THRESHOLD = 0.5;
/** Each document has this many drafts to be drawn from. */
const DRAFTS = 4;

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

/** Writes each window's rows to a file, and returns what scripts/topics/network.py needs to know of them. */
async function writeRows(path: string, sets: Labelled[][], lookUp: Lexicon, dimensions: number, random: Random) {
  const [train, dev] = sets.map((): object[] => []);
  let [written, width] = [0, 0];
  for (const [set, examples] of [train, dev].entries()) {
    for (const { utterances, segments } of sets[set]) {
      const drafts = Array.from({ length: DRAFTS }, () => mergeAtRandom(segments, random));
      const marks = [segments, ...drafts].map((lengths) => new Set(toBoundaries(lengths)));
      for await (const window of windows(utterances, lookUp, dimensions)) {
        const size = window.end - window.first;
        const gaps = Array.from({ length: size - 1 }, (_, at) => at + 1);
        const [boundaries, ...own] = marks.map((marked) => gaps.filter((at) => marked.has(window.first + at)));
        await appendFile(path, new Uint8Array(window.rows.buffer));
        examples.push({ first: written, size, boundaries, drafts: own });
        [written, width] = [written + size, window.width];
      }
    }
  }
  return { train, dev, width, dimensions };
}

/** Trains a topic model on JSON Lines of `{utterances, segments}`, and keeps the epoch that does best on `dev`. */
export async function trainTopics(options: TopicTrainOptions, progress?: (message: string) => void): Promise<void> {
  const { train, dev, out, init, fresh, ...plan } = checkOptions(topicTrainOptions, options as object);
  if (fresh && init) throw new InputError("a topic model starts either fresh or from --init");
  if (existsSync(out) && (await readdir(out)).length > 0)
    throw new InputError("the folder is not empty", { file: out });
  checkPython();
  const sets = [await readSets(train), await readSets(dev)];

  const encoder = await (await import("../../pipeline/load.ts")).load("small");
  const start = fresh ? undefined : (init ?? BUNDLED_TOPICS);
  const rarity = start
    ? (await readTopicFolder(start, encoder)).rarity
    : countRarity(sets[0].flatMap(({ utterances }) => utterances));
  const manifest: TopicManifest = { kind: "topics", format: 1, threshold: THRESHOLD, probe: await probe(encoder) };

  await mkdir(out, { recursive: true });
  const work = await mkdtemp(join(tmpdir(), "fasila-topics-"));
  try {
    progress?.(`reading ${sets[0].length} documents`);
    const lookUp = lexicon(encoder, rarity, 300_000);
    const job = await writeRows(join(work, "rows.bin"), sets, lookUp, manifest.probe.length, new Random(plan.seed));
    await writeFile(
      join(work, "job.json"),
      JSON.stringify({ ...job, ...plan, init: start && join(start, "weights.safetensors") }),
    );
    await runPython(join(SCRIPTS, "topics", "network.py"), [work], { onLine: progress });
    for (const name of ["network.onnx", "weights.safetensors"])
      await writeFile(join(out, name), await readFile(join(work, name)));
    await writeFile(join(out, "rarity.bin"), rarity);
    await writeFile(join(out, "model.json"), `${JSON.stringify(manifest)}\n`);
  } finally {
    await rm(work, { recursive: true, force: true });
    await encoder.close();
  }
}
