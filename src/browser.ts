/** The package's entry for browsers: the small model on WebAssembly, with its files behind URLs. */

import type { Document, Segment } from "./document/document.ts";
import { openAdapter } from "./model/adapter/migration.ts";
import { readManifest } from "./model/folder/manifest.ts";
import { download, urlFolder } from "./model/folder/url.ts";
import type { ModelSpec } from "./model/networks.ts";
import {
  checkOptions,
  type LoadOptions,
  loadOptions,
  type ParseOptions,
  type SegmentOptions,
  type StreamOptions,
} from "./options.ts";
import { Engine } from "./pipeline/engine.ts";
import type { Model } from "./pipeline/model.ts";
import { Pipeline } from "./pipeline/pipeline.ts";
import type { LiveSource } from "./runtime/live.ts";
import { inlineRunner } from "./runtime/scheduler.ts";

export type { Multiword, Sentence, Span, Word } from "./document/document.ts";
export { joinDocument } from "./document/join.ts";
export { splitDocument } from "./document/split.ts";
export { InputError } from "./errors.ts";
export { formatSentence, readConllu, writeConllu } from "./formats/conll/conllu.ts";
export { FLUSH } from "./runtime/live.ts";
export type { Document, Model, ParseOptions, Segment, SegmentOptions, StreamOptions };

/** Loads `small`, or the model folder at a URL. `adapter` is a URL too. */
export async function load(name: string | URL = "small", options: Pick<LoadOptions, "adapter"> = {}): Promise<Model> {
  const { adapter } = checkOptions(loadOptions.pick({ adapter: true }), options as object);
  const folder = urlFolder(String(name));
  const manifest = await readManifest(folder);
  const spec: ModelSpec = { folder: String(name), manifest };
  const named = { spec, model: manifest.name, weights: manifest.weights };
  if (adapter !== undefined) spec.adapter = await openAdapter(await download(adapter), adapter, named, folder);
  const pipeline = new Pipeline(spec, inlineRunner(Engine.open(spec, urlFolder)));
  await pipeline.segment(".");
  return pipeline;
}

let loaded: Promise<Model> | undefined;

/** A load that fails, as on a lost connection, is tried again by the next call. */
function small(): Promise<Model> {
  loaded ??= load().catch((error) => {
    loaded = undefined;
    throw error;
  });
  return loaded;
}

/** The sentences of a text, by the small model. */
export async function segment(text: string, options?: SegmentOptions): Promise<Segment[]> {
  return (await small()).segment(text, options);
}

/** The sentences of `segment`, each with its words, heads and labels. */
export async function parse(text: string, options?: ParseOptions): Promise<Document> {
  return (await small()).parse(text, options);
}

/** The sentences of `segment` for text that comes in pieces, each as soon as it is settled. */
export async function* stream(source: LiveSource, options?: StreamOptions): AsyncGenerator<Segment> {
  yield* (await small()).stream(source, options);
}
