export type { Model } from "./pipeline/model.ts";
export type { ParseOptions, SegmentOptions, StreamOptions } from "./pipeline/options.ts";
export { InputError } from "./text/errors.ts";
export type { Document, Multiword, Segment, Sentence, Span, Word } from "./tree/document.ts";
