import { InputError } from "../../errors.ts";
import { formatOfOutput, formatOfPath, READABLE, type WRITABLE } from "../../formats/names.ts";
import type { ParseOptions, StreamOptions } from "../../options.ts";
import type { Model } from "../../pipeline/model.ts";

export const INPUTS = [...READABLE, "srt", "vtt"] as const;
export type Input = (typeof INPUTS)[number];
export type Output = (typeof WRITABLE)[number];
export type Task = "segment" | "parse";

/** What `segment` or `parse` was asked to do. */
export interface Plan {
  task: Task;
  model: Model;
  options: ParseOptions & StreamOptions;
  from?: Input;
  to: Output;
  encoding?: string;
  /** The key of a record's text, if one was named. */
  field?: string;
  /** The key that a record gets its sentences under, if one was named. */
  into?: string;
}

export const inputFormat = (path: string, from?: Input): Input => (from ?? formatOfPath(path) ?? "text") as Input;
export const isSubtitles = (format?: string): format is "srt" | "vtt" => format === "srt" || format === "vtt";
export const isConll = (format: string): boolean => format === "conllu" || format === "conllx";
export const isPlain = (format: string): boolean => format === "text" || format === "lines";

/** Whether a format is written from whole documents, and not a sentence at a time. */
export const needsDocuments = (to: Output): boolean => !isConll(to) && !isPlain(to) && to !== "jsonl";

/** The format that an output's extension names, or else the task's own. Subtitles need one that can hold times. */
export function defaultOutput(task: Task, files: string[], from?: Input, path?: string): Output {
  const named = formatOfOutput(path, files);
  if (isSubtitles(named)) throw new InputError("subtitles cannot be written: JSON Lines has the times", { file: path });
  if (/\.json(\.gz)?$/i.test(path ?? ""))
    throw new InputError("JSON is written as JSON Lines: name the file .jsonl, or add --to jsonl", { file: path });
  // Trees that are saved as .txt are still meant to be trees.
  if (named && !(task === "parse" && named === "text")) return named;
  return task === "parse" ? "conllu" : files.every((file) => isSubtitles(inputFormat(file, from))) ? "jsonl" : "text";
}

/** Whether the result holds all of its input: the text, the records, or a treebank but for the trees that were asked for. */
export function keepsInput(task: Task, from: Input, to: Output): boolean {
  if (isPlain(from)) return isPlain(to) || to === "conllu" || to === "jsonl";
  if (isConll(from)) return task === "parse" && to === "conllu";
  return (from === "jsonl" || from === "araseg") && to === "jsonl";
}
