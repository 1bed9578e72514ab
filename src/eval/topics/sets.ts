import { statSync } from "node:fs";
import type { ReadOptions } from "../../formats/documents.ts";
import { readLines } from "../../formats/io/files.ts";
import { bundledSets, type DataSetOptions, readManifest } from "../../formats/manifest.ts";
import { formatOfPath } from "../../formats/names.ts";
import { readRecords } from "../../formats/records/records.ts";

/** Whether a file or a data set's name stands for a topic set. Standard input cannot be looked into, and counts as none. */
export async function isTopicSet(name: string, options: ReadOptions & DataSetOptions): Promise<boolean> {
  if (options.corpora !== undefined) {
    const named = (options.manifest ? readManifest(options.manifest) : bundledSets()).filter(
      (set) => set.name === name,
    );
    return named.length > 0 && named.every(({ kind }) => kind === "topics");
  }
  if ((options.from ?? formatOfPath(name)) !== "jsonl" || !statSync(name, { throwIfNoEntry: false })?.isFile())
    return false;
  for await (const { value } of readRecords(readLines(name, options), name))
    return "utterances" in value || "segments" in value;
  return false;
}
