import type { Document, Segment, Sentence } from "../document/document.ts";
import type { ParseOptions, SegmentOptions, StreamOptions } from "../options.ts";
import type { Prose } from "../prose/prose.ts";
import type { TextSource } from "../runtime/blocks.ts";
import type { LiveSource } from "../runtime/live.ts";

/** A loaded model. Calls may overlap, and no result depends on what else is running. */
export interface Model {
  segment(text: string | Prose, options?: SegmentOptions): Promise<Segment[]>;
  parse(text: string | Prose, options?: ParseOptions): Promise<Document>;
  /** The sentences of `segment`, each as soon as it is settled. */
  stream(source: LiveSource | Prose, options?: StreamOptions): AsyncGenerator<Segment>;
  /** The sentences of `parse`, each as soon as it is settled. */
  streamTrees(source: TextSource | Prose, options?: ParseOptions): AsyncGenerator<Sentence>;
  /** Keeps the given words and sentences, and fills in HEAD, DEPREL and any missing UPOS. */
  annotate(sentences: Sentence[], options?: { signal?: AbortSignal }): Promise<Sentence[]>;
  /** One vector a text: the mean of its pieces' embeddings. */
  vectors(texts: string[], options?: { signal?: AbortSignal }): Promise<Float32Array[]>;
  /** Stops the model's threads. They never keep a process alive, so this is only to free memory early. */
  close(): Promise<void>;
}
