import * as z from "zod";
import type { ModelSource } from "../pipeline/model-source.ts";

/** Where results go and how inputs are read, for every task. A `title` names the value in the command's help. */
export const fileOptions = z.strictObject({
  output: z.string().optional().describe("write to this file, or to this folder with one file for each input"),
  encoding: z.string().optional().meta({
    title: "name",
    description: "the input's encoding, such as windows-1256 or gb18030 (default: UTF-8, or by its BOM)",
  }),
  field: z.string().optional().meta({
    title: "key",
    description: "where a JSON Lines or Parquet record has its text (default: text)",
  }),
  into: z.string().optional().meta({
    title: "key",
    description: "the key that a record gets the result under, replacing whatever is there",
  }),
});

export const formatOption = <const Names extends readonly string[]>(names: Names, description: string) =>
  z.enum(names).optional().meta({ title: "format", description });

export const FROM_DESCRIPTION = "the input's format (default: by its extension, else text)";

/** What a program may pass beside the options that are also flags. */
export interface RunOptions {
  /** A result of `load`. The default is the bundled model. */
  model?: ModelSource;
  signal?: AbortSignal;
  /** Told of what went wrong without stopping the run, such as one bad file of many. The default is `console.warn`. */
  warn?: (message: string) => void;
  /** Called as the files of an output folder are finished. */
  onProgress?: (done: number, total: number) => void;
}

/** Separates those from the options that a schema checks. */
export function splitOptions<Given extends RunOptions>(given: Given): [RunOptions, object] {
  const { model, signal, warn, onProgress, ...options } = given;
  return [{ model, signal, warn, onProgress }, options];
}
