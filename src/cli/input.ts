import { type Command, Option } from "commander";
import type { Document } from "../document/document.ts";
import { InputError } from "../errors.ts";
import { type ReadOptions, readDocuments, segmented } from "../formats/documents.ts";
import { fileName } from "../formats/io/files.ts";
import {
  bundledSets,
  type DataSet,
  findSet,
  readManifest,
  SPLITS,
  type Split,
  splitFiles,
} from "../formats/manifest.ts";
import { READABLE } from "../formats/names.ts";

export interface CorpusFlags extends ReadOptions {
  corpora?: string;
  manifest?: string;
  split?: Split;
}

/** The flags of a command that reads annotated documents. */
export function addInputFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--from <format>", "the input's format (default: by its extension, else conllu)").choices(READABLE),
    )
    .option(
      "--encoding <name>",
      "the input's encoding, such as windows-1256 or gb18030 (default: UTF-8, or by its BOM)",
    );
}

/** The flags that let a data set be given by its name in a manifest. */
export function addCorpusFlags(command: Command): Command {
  return command
    .option("--corpora <folder>", "take the input as a data set's name, with its files under this folder")
    .option("--manifest <file>", "look the name up here, and not in the bundled treebanks/")
    .addOption(new Option("--split <name>", "the data set's split (default: test)").choices(SPLITS));
}

/** The files that an argument stands for: itself, or with --corpora those of the data set that it names. */
export function filesOf(
  argument: string,
  flags: CorpusFlags,
  kinds: DataSet["kind"][] = ["treebank", "sentences"],
): string[] {
  const { corpora, manifest, split } = flags;
  if (corpora !== undefined) {
    return splitFiles(
      findSet(argument, kinds, manifest ? readManifest(manifest) : bundledSets()),
      split ?? "test",
      corpora,
    );
  }
  if (manifest || split) throw new InputError("--manifest and --split need --corpora FOLDER");
  return [argument];
}

/** The documents of several files in turn, all of which must be cut into sentences. */
export async function* readCorpus(files: string[], options: ReadOptions): AsyncGenerator<Document> {
  for (const file of files) yield* segmented(readDocuments(file, options), fileName(file));
}
