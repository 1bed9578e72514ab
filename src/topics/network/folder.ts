/** A topic model's folder: model.json, network.onnx, rarity.bin, and weights.safetensors for further training. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../errors.ts";
import { BUNDLED_MODELS } from "../../model/folder/locate.ts";
import { parseStored } from "../../model/folder/manifest.ts";
import { dot } from "../lexical/similarity.ts";
import type { Encoder } from "./lexicon.ts";
import { BUCKETS } from "./rarity.ts";

export const BUNDLED_TOPICS = join(BUNDLED_MODELS, "topics");

/** Further training moves an encoder's vectors a little; those of another encoder are unrelated. */
const LEAST_LIKENESS = 0.7;

const topicManifest = z.object({
  kind: z.literal("topics", "expected a topic model"),
  format: z.literal(1),
  /** The chance of a boundary above which the decoder wants one. */
  threshold: z.number().gt(0).lt(1),
  /** The encoder's vector for a fixed word, by which the model knows the vectors that it learnt from. */
  probe: z.array(z.number()).min(1),
});

export type TopicManifest = z.output<typeof topicManifest>;

export async function probe(encoder: Encoder): Promise<number[]> {
  const [vector] = await encoder.vectors(["water"]);
  return Array.from(vector, (value) => Number((value / Math.sqrt(dot(vector, vector))).toFixed(3)));
}

export async function readTopicFolder(
  folder: string,
  encoder: Encoder,
): Promise<{ manifest: TopicManifest; rarity: Uint8Array }> {
  const file = join(folder, "model.json");
  const manifest = parseStored(topicManifest, await readFile(file), file);
  const rarity = await readFile(join(folder, "rarity.bin"));
  if (rarity.length !== BUCKETS)
    throw new InputError("damaged: it has the wrong size", { file: join(folder, "rarity.bin") });
  const [theirs, ours] = [manifest.probe, await probe(encoder)].map((values) => Float32Array.from(values));
  if (!(theirs.length === ours.length && dot(theirs, ours) > LEAST_LIKENESS)) {
    throw new InputError(
      "it was trained on the vectors of another encoder than the bundled small model; train it again",
      { file },
    );
  }
  return { manifest, rarity };
}
