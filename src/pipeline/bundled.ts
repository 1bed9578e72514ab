import type { Document, Segment } from "../document/document.ts";
import type { ParseOptions, SegmentOptions, StreamOptions } from "../options.ts";
import type { LiveSource } from "../runtime/live.ts";
import { bundled } from "./load.ts";

/** The sentences of a text, by the bundled models. */
export async function segment(text: string, options?: SegmentOptions): Promise<Segment[]> {
  return (await bundled()).segment(text, options);
}

/** The sentences of `segment`, each with its words, heads and labels. */
export async function parse(text: string, options?: ParseOptions): Promise<Document> {
  return (await bundled()).parse(text, options);
}

/** The sentences of `segment` for text that comes in pieces, each as soon as it is settled. */
export async function* stream(source: LiveSource, options?: StreamOptions): AsyncGenerator<Segment> {
  yield* (await bundled()).stream(source, options);
}
