import { join } from "node:path";
import { diskFolder } from "../../model/folder/disk.ts";
import { BUNDLED_MODELS } from "../../model/folder/locate.ts";
import { readManifest } from "../../model/folder/manifest.ts";
import type { ModelSpec } from "../../model/networks.ts";
import type { Model } from "../../pipeline/model.ts";
import { openInWorkers, workersOf } from "../../pipeline/other-graphs.ts";
import { vectorsOf } from "../../pipeline/vectors.ts";
import type { Utterance } from "../input/utterance.ts";
import type { Proposal } from "../methods/proposal.ts";
import { decode } from "./decode.ts";
import { markDraft } from "./features.ts";
import { BUNDLED_TOPICS, readTopicFolder } from "./folder.ts";
import { type Encoder, type Entry, lexicon } from "./lexicon.ts";
import { windows } from "./windows.ts";

export interface TopicModel {
  /** Its scores are probabilities. With a draft's boundaries, it restores those that the draft lacks. */
  propose(utterances: Utterance[], draft?: number[], signal?: AbortSignal): Promise<Proposal>;
}

/** Every topic model reads the vectors of the bundled small model, whichever model finds the sentences. */
const SMALL = join(BUNDLED_MODELS, "small");
let small: ModelSpec | undefined;

/** The bundled topic model's files and the words that it has met are kept. They hold no thread. */
let bundledFolder: Awaited<ReturnType<typeof readTopicFolder>> | undefined;
const bundledWords = { entries: new Map<string, Entry>() };

/** The topic model in a folder, or the bundled one. It runs in the threads of `model`. */
export async function loadTopicModel(model: Model, folder?: string): Promise<TopicModel> {
  const workers = workersOf(model);
  small ??= { folder: SMALL, manifest: await readManifest(diskFolder(SMALL)) };
  const encoder: Encoder = { vectors: (texts) => vectorsOf(workers, texts, undefined, small) };
  const { manifest, rarity } =
    folder === undefined && bundledFolder ? bundledFolder : await readTopicFolder(folder ?? BUNDLED_TOPICS, encoder);
  if (folder === undefined) bundledFolder = { manifest, rarity };
  const network = await openInWorkers(workers, join(folder ?? BUNDLED_TOPICS, "network.onnx"));
  const lookUp = lexicon(encoder, rarity, undefined, folder === undefined ? bundledWords : undefined);

  return {
    async propose(utterances, draft, signal) {
      const scores = new Float32Array(utterances.length);
      const known = new Set(draft);
      for await (const window of windows(utterances, lookUp, manifest.probe.length)) {
        signal?.throwIfAborted();
        const { rows, width, first, end, from } = window;
        if (draft) markDraft(window, (at) => at > 0 && known.has(first + at));
        const inputs = { rows: { data: rows, dims: [end - first, 1, width] } };
        const probabilities = await network.output("probabilities", inputs, signal);
        scores.set((probabilities.data as Float32Array).subarray(from - first), from);
      }
      return { scores, boundaries: decode(scores, manifest.threshold, draft) };
    },
  };
}
