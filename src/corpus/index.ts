/** `fasila/corpus`: what the commands do to files and folders, for programs. */
export { type EvaluateFileOptions, evaluateFiles } from "../eval/files.ts";
export { evaluateTopicFiles, type TopicEvaluationOptions } from "../eval/topics/files.ts";
export { type ChunkFileOptions, chunkFiles } from "./chunks.ts";
export { type ConvertFileOptions, convertFiles } from "./convert.ts";
export type { RunSummary } from "./run.ts";
export { type ParseFileOptions, parseFiles, type SegmentFileOptions, segmentFiles } from "./sentences/task.ts";
export { type TopicFileOptions, topicFiles } from "./topics/task.ts";
