import { statSync } from "node:fs";
import type { Command } from "commander";
import { readLines } from "../formats/io/files.ts";
import { bundledSets, readManifest } from "../formats/manifest.ts";
import { formatOfPath } from "../formats/names.ts";
import { readRecords } from "../formats/records/records.ts";
import { localTopicOptions, type TopicSettings } from "../topics/options.ts";
import { addFlags, readFlags } from "./flags.ts";
import type { CorpusFlags } from "./input.ts";

/** The options that choose and steer a method, which `topics` and `eval` share. */
const methodOptions = localTopicOptions.omit({ from: true, refine: true, newlines: true, offsets: true });

export const addMethodFlags = (command: Command): Command => addFlags(command, methodOptions);

/** The flags that every topic command has, checked, with the defaults of the others. */
export function readTopicFlags({ from: _, ...flags }: { from?: string }): TopicSettings {
  return readFlags(localTopicOptions, flags);
}

export type TopicSetFlags = CorpusFlags & { topics?: boolean; refine?: boolean; json?: boolean; model?: string };

export const addTopicSetFlag = (command: Command): Command =>
  command.option("--topics", "take the input as a topic set (default: by its name or its first record)");

export function addTopicEvalFlags(command: Command): Command {
  addMethodFlags(addTopicSetFlag(command.optionsGroup("Options for topic sets:")));
  return command
    .option("--refine", "score the restoring of gold boundaries that are merged away at random")
    .optionsGroup("Options:");
}

/** Whether an argument of `eval` or `stats` is a topic set. Standard input cannot be looked into, and needs the flag. */
export async function isTopicSet(name: string, flags: TopicSetFlags): Promise<boolean> {
  if (flags.topics) return true;
  if (flags.corpora !== undefined) {
    const named = (flags.manifest ? readManifest(flags.manifest) : bundledSets()).filter((set) => set.name === name);
    return named.length > 0 && named.every(({ kind }) => kind === "topics");
  }
  if ((flags.from ?? formatOfPath(name)) !== "jsonl" || !statSync(name, { throwIfNoEntry: false })?.isFile())
    return false;
  for await (const { value } of readRecords(readLines(name, flags), name))
    return "utterances" in value || "segments" in value;
  return false;
}

export const warn = (message: string): void => void process.stderr.write(`fasila: ${message}\n`);
