import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { bundled } from "../load.ts";
import { openSession } from "../model/runtime.ts";
import { decode } from "./decode.ts";
import { markDraft } from "./features.ts";
import { BUNDLED_TOPICS, readTopicFolder } from "./folder.ts";
import { lexicon } from "./lexicon.ts";
import type { Proposal } from "./proposal.ts";
import type { Utterance } from "./utterance.ts";
import { windows } from "./windows.ts";

export interface TopicModel {
  /** Its scores are probabilities. With a draft's boundaries, it restores those that the draft lacks. */
  propose(utterances: Utterance[], draft?: number[], signal?: AbortSignal): Promise<Proposal>;
}

async function open(folder: string): Promise<TopicModel> {
  const encoder = await bundled("small");
  const { manifest, rarity } = await readTopicFolder(folder, encoder);
  const file = join(folder, "network.onnx");
  const { session, Tensor } = await openSession(await readFile(file), file);
  const lookUp = lexicon(encoder, rarity);

  return {
    async propose(utterances, draft, signal) {
      const scores = new Float32Array(utterances.length);
      const known = new Set(draft);
      for await (const window of windows(utterances, lookUp, manifest.probe.length)) {
        signal?.throwIfAborted();
        const { rows, width, first, end, from } = window;
        if (draft) markDraft(window, (at) => at > 0 && known.has(first + at));
        const { probabilities } = await session.run({ rows: new Tensor("int8", rows, [end - first, 1, width]) });
        scores.set((probabilities.data as Float32Array).subarray(from - first), from);
      }
      return { scores, boundaries: decode(scores, manifest.threshold, draft) };
    },
  };
}

let bundledModel: Promise<TopicModel> | undefined;

/** The topic model in a folder, or the bundled one, which is loaded once. */
export function loadTopicModel(folder?: string): Promise<TopicModel> {
  if (folder !== undefined) return open(folder);
  bundledModel ??= open(BUNDLED_TOPICS);
  return bundledModel;
}
