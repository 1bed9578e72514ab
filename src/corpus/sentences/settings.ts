import type { Format } from "../../formats/names.ts";
import type { ParseOptions, StreamOptions } from "../../options.ts";
import type { Model } from "../../pipeline/model.ts";

/** What `segment` or `parse` does to every input. */
export interface SentenceSettings {
  task: "segment" | "parse";
  model: Model;
  options: ParseOptions & StreamOptions;
  to: Format;
  /** The key of a record's text, if one was named. */
  field?: string;
  /** The key that a record gets its sentences under, if one was named. */
  into?: string;
}

export const isConll = (format: string): boolean => format === "conllu" || format === "conllx";
export const isPlain = (format: string): boolean => format === "text" || format === "lines";
/** Whether a format is written a whole document at a time. The others take a sentence at a time. */
export const needsDocuments = (to: Format): boolean => !isConll(to) && !isPlain(to) && to !== "jsonl";
