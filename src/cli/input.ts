import { type Command, Option } from "commander";
import { fileOptions } from "../corpus/options.ts";
import type { ReadOptions } from "../formats/documents.ts";
import { type DataSetOptions, SPLITS } from "../formats/manifest.ts";
import { READABLE } from "../formats/names.ts";
import { addFlags } from "./flags.ts";

export type CorpusFlags = ReadOptions & DataSetOptions;

/** The flags of a command that reads annotated documents. */
export function addInputFlags(command: Command): Command {
  command.addOption(
    new Option("--from <format>", "the input's format (default: by its extension, else conllu)").choices(READABLE),
  );
  return addFlags(command, fileOptions.pick({ encoding: true }));
}

/** The flags that let a data set be given by its name in a manifest. */
export function addCorpusFlags(command: Command): Command {
  return command
    .option("--corpora <folder>", "take the input as a data set's name, with its files under this folder")
    .option("--manifest <file>", "look the name up here, and not in the bundled treebanks/")
    .addOption(new Option("--split <name>", "the data set's split (default: test)").choices(SPLITS));
}

export const addTopicSetFlag = (command: Command): Command =>
  command.option("--topics", "take the input as a topic set (default: by its name or its first record)");
