/**
 * Runs a topic model of format 1, which users trained with the first release: a BiLSTM over features of the word vectors
 * of `small`, in network.onnx, beside rarity.bin. No model is written in this format now.
 */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../errors.ts";
import { diskFolder } from "../../model/folder/disk.ts";
import { BUNDLED_MODELS } from "../../model/folder/locate.ts";
import { parseStored, readManifest } from "../../model/folder/manifest.ts";
import type { Model } from "../../pipeline/model.ts";
import { openInWorkers, workersOf } from "../../pipeline/other-graphs.ts";
import { vectorsOf } from "../../pipeline/vectors.ts";
import { dot } from "../lexical/similarity.ts";
import type { TopicModel } from "../methods/proposal.ts";
import type { Encoder } from "../methods/sentence-encoder.ts";
import { decode } from "../model/decode.ts";
import { markDraft } from "./features.ts";
import { lexicon } from "./lexicon.ts";
import { BUCKETS } from "./rarity.ts";
import { windows } from "./windows.ts";

const SMALL = join(BUNDLED_MODELS, "small");
/** Further training moves an encoder's vectors a little; those of another encoder are unrelated. */
const LEAST_LIKENESS = 0.7;

const manifestSchema = z.object({
  threshold: z.number().gt(0).lt(1),
  /** The direction of the vector of "water", by which the model knows the vectors that it learnt from. */
  probe: z.array(z.number()).min(1),
});

async function checkVectors(encoder: Encoder, probe: number[], file: string): Promise<void> {
  const [water] = await encoder.vectors(["water"]);
  const likeness = dot(Float32Array.from(probe), water) / Math.sqrt(dot(water, water));
  if (probe.length === water.length && likeness > LEAST_LIKENESS) return;
  const reason = "it was trained on the vectors of another encoder than the bundled small model; train it again";
  throw new InputError(reason, { file });
}

/** It runs in the threads of `model`, and reads the vectors of `small` whichever model that is. */
export async function loadNetwork(model: Model, folder: string): Promise<TopicModel> {
  const [file, rarityFile] = [join(folder, "model.json"), join(folder, "rarity.bin")];
  const { threshold, probe } = parseStored(manifestSchema, await readFile(file), file);
  const rarity = await readFile(rarityFile);
  if (rarity.length !== BUCKETS) throw new InputError("damaged: it has the wrong size", { file: rarityFile });

  const workers = workersOf(model);
  const small = { folder: SMALL, manifest: await readManifest(diskFolder(SMALL)) };
  const encoder: Encoder = { vectors: (texts) => vectorsOf(workers, texts, undefined, small) };
  await checkVectors(encoder, probe, file);
  const network = await openInWorkers(workers, join(folder, "network.onnx"));
  const lookUp = lexicon(encoder, rarity);

  return {
    async propose(utterances, draft, signal) {
      const scores = new Float32Array(utterances.length);
      const known = new Set(draft);
      for await (const window of windows(utterances, lookUp, probe.length)) {
        signal?.throwIfAborted();
        const { rows, width, first, end, from } = window;
        if (draft) markDraft(window, (at) => at > 0 && known.has(first + at));
        const inputs = { rows: { data: rows, dims: [end - first, 1, width] } };
        const probabilities = await network.output("probabilities", inputs, signal);
        scores.set((probabilities.data as Float32Array).subarray(from - first), from);
      }
      return { scores, boundaries: decode(scores, { threshold, exactness: 0.35, widest: 12 }, draft) };
    },
  };
}
