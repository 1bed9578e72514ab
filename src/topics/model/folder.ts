/** A topic model's folder: model.json, vocabulary.json and meanings.bin. */
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { BUNDLED_MODELS } from "../../model/folder/locate.ts";
import { parseStored } from "../../model/folder/manifest.ts";
import { Embeddings } from "../../model/network/embeddings.ts";
import { Cues, cueLists } from "./cues.ts";
import type { TopicWeights } from "./evidence.ts";
import { NEARBY_GAPS } from "./gaps.ts";
import type { Knowledge } from "./reading.ts";
import { Vocabulary, vocabularyFile } from "./vocabulary.ts";

export const BUNDLED_TOPICS = join(BUNDLED_MODELS, "topics");
export const TOPIC_FORMAT = 2;

const header = z.object({
  kind: z.literal("topics", "expected a topic model"),
  format: z.literal([1, TOPIC_FORMAT]),
});

const topicManifest = header.extend({
  /** Of a row of meanings.bin, which is laid out as a model's embeddings.bin, at four bits. */
  dimensions: z.int().positive(),
  cues: cueLists,
  spans: z.record(z.string(), z.number()),
  gaps: z.record(z.string(), z.array(z.number()).length(NEARBY_GAPS.length)),
});

export type TopicManifest = z.output<typeof topicManifest>;

async function readJson<Schema extends z.ZodType>(schema: Schema, folder: string, name: string) {
  return parseStored(schema, await readFile(join(folder, name)), join(folder, name));
}

export const formatOf = async (folder: string): Promise<number> =>
  (await readJson(header, folder, "model.json")).format;

export async function readTopicFolder(folder: string): Promise<{ knowledge: Knowledge; weights: TopicWeights }> {
  const { dimensions, cues, spans, gaps } = await readJson(topicManifest, folder, "model.json");
  const vocabulary = new Vocabulary(await readJson(vocabularyFile, folder, "vocabulary.json"));
  const file = join(folder, "meanings.bin");
  const layout = { embeddings: { rows: vocabulary.size, bits: 4 as const }, network: { embedding: dimensions } };
  return {
    knowledge: { vocabulary, meanings: new Embeddings(await readFile(file), layout, file), cues: new Cues(cues) },
    weights: { spans: new Map(Object.entries(spans)), gaps: new Map(Object.entries(gaps)) },
  };
}

/** Most single words learn next to nothing, and are not kept. */
const LEAST_WEIGHT = 0.02;
const rounded = (weight: number): number => Number(weight.toFixed(3));

/** Writes a model with new weights, and all else as in the folder `from`. */
export async function writeTopicFolder(folder: string, from: string, { spans, gaps }: TopicWeights): Promise<void> {
  const kept = [...gaps].filter(([, own]) => own.some((weight) => Math.abs(weight) >= LEAST_WEIGHT));
  const manifest: TopicManifest = {
    ...(await readJson(topicManifest, from, "model.json")),
    spans: Object.fromEntries([...spans].map(([name, weight]) => [name, rounded(weight)])),
    gaps: Object.fromEntries(kept.map(([name, own]) => [name, own.map(rounded)])),
  };
  await mkdir(folder, { recursive: true });
  for (const name of ["vocabulary.json", "meanings.bin"]) await copyFile(join(from, name), join(folder, name));
  await writeFile(join(folder, "model.json"), `${JSON.stringify(manifest)}\n`);
}
