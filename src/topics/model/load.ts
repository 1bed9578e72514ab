import { type ModelSource, modelOf } from "../../pipeline/model-source.ts";
import type { TopicModel } from "../methods/proposal.ts";
import { BUNDLED_TOPICS, formatOf, readTopicFolder } from "./folder.ts";
import { segmenter } from "./segmenter.ts";

let bundled: Promise<TopicModel> | undefined;

/** The topic model in a folder, or the bundled one. Only one of format 1 needs the `model`. */
export async function loadTopicModel(model: ModelSource, folder?: string): Promise<TopicModel> {
  if (folder === undefined) {
    bundled ??= readTopicFolder(BUNDLED_TOPICS).then(segmenter);
    return bundled;
  }
  if ((await formatOf(folder)) > 1) return segmenter(await readTopicFolder(folder));
  return (await import("../format1/network.ts")).loadNetwork(await modelOf(model), folder);
}
