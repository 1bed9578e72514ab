import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { readAdapter } from "./model/adapter-file.ts";
import { cascadeSchema } from "./model/cascade.ts";
import { diskFolder } from "./model/disk.ts";
import { BUNDLED_MODELS, locateModel } from "./model/locate.ts";
import { parseStored } from "./model/manifest.ts";
import { readManifest } from "./model/network.ts";
import { announceRuntime } from "./model/runtime-node.ts";
import type { Model } from "./pipeline/model.ts";
import type { Parts } from "./pipeline/networks.ts";
import { checkOptions, type LoadOptions, loadOptions } from "./pipeline/options.ts";
import { Pipeline } from "./pipeline/pipeline.ts";
import { defaultThreads, threadRunner } from "./pipeline/threads.ts";

/** A model's parts, with the name and the hash of weights by which an adapter knows it. */
export async function describeModel(name = "default") {
  const file = join(BUNDLED_MODELS, "cascade.json");
  const cascade = name === "default" ? parseStored(cascadeSchema, await readFile(file), file) : undefined;
  const parts: Parts = { folder: await locateModel(cascade?.quick ?? name) };
  const manifest = await readManifest(diskFolder(parts.folder));
  if (cascade === undefined) return { parts, manifest, model: manifest.name, weights: manifest.weights };
  parts.careful = { folder: await locateModel(cascade.careful), cascade };
  const { weights } = await readManifest(diskFolder(parts.careful.folder));
  return { parts, manifest, model: name, weights: `${manifest.weights}+${weights}` };
}

/** Loads `small`, `base`, a folder or a Hugging Face repository; without a name, the cascade of the first two. */
export async function load(name?: string, options: LoadOptions = {}): Promise<Model> {
  const { threads = defaultThreads(), adapter: file } = checkOptions(loadOptions, options as object);
  const { parts, manifest, model, weights } = await describeModel(name);
  if (file !== undefined) parts.adapter = readAdapter(await readFile(file), file, model, weights);
  announceRuntime();
  const pipeline = new Pipeline(parts, manifest, threadRunner(parts, threads));
  // A damaged folder is reported now, rather than by the first call.
  await pipeline.segment(".", { variant: manifest.variant, commas: false }).catch(async (error) => {
    await pipeline.close();
    throw error;
  });
  return pipeline;
}

const loaded = new Map<string | undefined, Promise<Model>>();

/** A bundled model, loaded once. */
export function bundled(name?: "small" | "base"): Promise<Model> {
  if (!loaded.has(name)) loaded.set(name, load(name));
  return loaded.get(name) as Promise<Model>;
}
