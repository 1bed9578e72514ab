import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { InputError } from "../errors.ts";

export const SPLITS = ["train", "dev", "test"] as const;
export type Split = (typeof SPLITS)[number];

const dataSet = z.strictObject({
  name: z.string().min(1),
  /** A BCP 47 tag. */
  language: z.string().min(1),
  kind: z.enum(["treebank", "sentences", "text", "topics"]),
  source: z.string().min(1),
  revision: z.string().optional(),
  licence: z.string().min(1),
  /** Whether weights that ship may learn from it. */
  open: z.boolean(),
  /** The files of each split, relative to a folder of corpora. */
  splits: z.partialRecord(z.enum(SPLITS), z.array(z.string()).min(1)),
});

export const manifest = z.strictObject({ version: z.literal(1), sets: z.array(dataSet) });
export type DataSet = z.output<typeof dataSet>;

const BUNDLED = fileURLToPath(new URL("../../treebanks", import.meta.url));

/** The data sets that one manifest names. */
export function readManifest(file: string): DataSet[] {
  let value: unknown;
  try {
    value = JSON.parse(readFileSync(file, "utf8").trim());
  } catch (error) {
    throw error instanceof SyntaxError
      ? new InputError(`broken JSON: ${error.message.replace(/\s/g, " ")}`, { file })
      : error;
  }
  const result = manifest.safeParse(value);
  if (result.success) return result.data.sets;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${path.join(".") || "manifest"}: ${message}`, { file });
}

/** Every data set in the manifests under treebanks/. */
export function bundledSets(): DataSet[] {
  const files = readdirSync(BUNDLED).filter((name) => name.endsWith(".json"));
  return files.sort().flatMap((name) => readManifest(join(BUNDLED, name)));
}

/** The set of that name. `kinds` tells apart sets that share a name, such as ar-bible's sentences and its topics. */
export function findSet(name: string, kinds: DataSet["kind"][], sets = bundledSets()): DataSet {
  const eligible = sets.filter((set) => kinds.includes(set.kind));
  const found = eligible.find((set) => set.name === name);
  if (found) return found;
  throw new InputError(`no data set is named "${name}"; there are ${eligible.map((set) => set.name).join(", ")}`);
}

/** The paths of a split's files under a folder of corpora. */
export function splitFiles(set: DataSet, split: Split, corpora: string): string[] {
  const files = set.splits[split];
  if (files) return files.map((file) => join(corpora, file));
  throw new InputError(`${set.name} has no ${split} split, only ${Object.keys(set.splits).join(" and ")}`);
}

/** With `corpora`, a folder, arguments are names of data sets: those of `manifest`, or else of the bundled ones. */
export interface DataSetOptions {
  corpora?: string;
  manifest?: string;
  split?: Split;
}

/** The files that an argument stands for: itself, or with `corpora` those of the data set that it names. */
export function filesOf(
  argument: string,
  { corpora, manifest, split }: DataSetOptions,
  kinds: DataSet["kind"][] = ["treebank", "sentences"],
): string[] {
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
