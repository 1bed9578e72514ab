import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { isMainThread } from "node:worker_threads";
import { InputError } from "../errors.ts";
import { type NamedModel, openAdapter } from "../model/adapter/migration.ts";
import { cascadeSchema } from "../model/cascade/file.ts";
import { diskFolder } from "../model/folder/disk.ts";
import { BUNDLED_MODELS, BUNDLED_NAMES, repositoryOf } from "../model/folder/locate.ts";
import { folderFiles, parseStored, readManifest } from "../model/folder/manifest.ts";
import type { NetworkSpec } from "../model/networks.ts";
import { checkOptions, type LoadOptions, loadOptions } from "../options.ts";
import { defaultThreads, threadRunner } from "../runtime/threads/pool.ts";
import type { Model } from "./model.ts";
import { Pipeline } from "./pipeline.ts";

/** The folder of a bundled name, a path, or a Hugging Face repository. Only the last touches the network. */
export async function locateModel(name: string): Promise<string> {
  if (BUNDLED_NAMES.includes(name)) return join(BUNDLED_MODELS, name);
  if (existsSync(name)) return resolve(name);
  if (!repositoryOf(name)) {
    throw new InputError("no such model: expected small, medium, base, a folder or a Hugging Face repository", {
      file: name,
    });
  }
  const { locateFile } = await import("../model/folder/hub.ts");
  const folder = dirname(await locateFile(name, ["model.json"]));
  const manifest = await readManifest(diskFolder(folder));
  await Promise.all(folderFiles(manifest).map((file) => locateFile(name, [file])));
  await (await import("../model/folder/checksums.ts")).verifyChecksums(folder, manifest);
  return folder;
}

async function describeNetwork(name: string): Promise<NetworkSpec> {
  const folder = await locateModel(name);
  return { folder, manifest: await readManifest(diskFolder(folder)) };
}

export async function describeModel(name = "default"): Promise<NamedModel> {
  if (name !== "default") {
    const spec = await describeNetwork(name);
    return { spec, model: spec.manifest.name, weights: spec.manifest.weights };
  }
  const file = join(BUNDLED_MODELS, "cascade.json");
  const settings = parseStored(cascadeSchema, await readFile(file), file);
  const names = [settings.first, ...settings.stages.map(({ model }) => model)];
  const [first, ...later] = await Promise.all(names.map(describeNetwork));
  const weights = [first, ...later].map(({ manifest }) => manifest.weights).join("+");
  return { spec: { ...first, cascade: { later, settings } }, model: name, weights };
}

const WORKER = new URL("../../dist/pipeline/worker.js", import.meta.url).href;

let announced = false;

async function announceRuntime(pipeline: Pipeline): Promise<void> {
  if (announced) return;
  announced = true;
  const notice = await pipeline.submit({}, 0, "runtimeNotice");
  if (notice) process.stderr.write(`fasila: ${notice}\n`);
}

/** Loads a bundled model, a folder or a Hugging Face repository; without a name, the cascade of the bundled ones. */
export async function load(name?: string, options: LoadOptions = {}): Promise<Model> {
  if (name !== undefined && typeof name !== "string")
    throw new InputError("a model's name comes first: for the default one, call load(undefined, options)");
  const { threads = defaultThreads(), adapter: file } = checkOptions(loadOptions, options as object);
  const named = await describeModel(name);
  const { spec } = named;
  if (file !== undefined) spec.adapter = await openAdapter(await readFile(file), file, named, diskFolder(spec.folder));
  const runner = isMainThread ? threadRunner : (await import("../runtime/threads/child-process.ts")).processRunner;
  const pipeline = new Pipeline(spec, runner({ module: WORKER, data: spec }, threads));
  // A damaged folder is reported now, rather than by the first call.
  await pipeline.segment(".", { variant: spec.manifest.variant, commas: false }).catch(async (error) => {
    await pipeline.close();
    throw error;
  });
  await announceRuntime(pipeline);
  return pipeline;
}

let loaded: Promise<Model> | undefined;

/** The default model, loaded once. A load that fails is tried again by the next call. */
export function bundled(): Promise<Model> {
  loaded ??= load().catch((error) => {
    loaded = undefined;
    throw error;
  });
  return loaded;
}
