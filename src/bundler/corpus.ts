/** `fasila/corpus` for bundlers: see index.ts. */
import { installed } from "./installed.ts";

export const { chunkFiles, convertFiles, evaluateFiles, evaluateTopicFiles, parseFiles, segmentFiles, topicFiles } =
  installed("fasila/corpus") as typeof import("../corpus/index.ts");
