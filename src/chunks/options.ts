import * as z from "zod";
import { segmentOptions } from "../options.ts";

/** The options that name no file, and so are safe for a server to take from its clients. */
export const chunkOptions = segmentOptions
  .pick({ from: true, markup: true, newlines: true, stopsOnly: true, offsets: true })
  .extend({
    size: z
      .int()
      .positive()
      .default(1000)
      .describe("the most that a chunk holds, in characters or a tokenizer's tokens"),
    minSize: z
      .int()
      .min(0)
      .default(0)
      .describe("merge a section that is smaller than this with a neighbour, where both fit"),
    overlap: z.int().min(0).default(0).describe("repeat the last sentences of the chunk before, up to this size"),
    prefer: z
      .enum(["topics", "paragraphs"])
      .default("topics")
      .describe("where to cut by preference; paragraphs skips the topic model"),
  });

/** The size of a text. */
export type Measure = (text: string) => number | Promise<number>;

/** The tokenizers of js-tiktoken, @huggingface/tokenizers and Transformers.js all have this shape. */
export interface Tokenizer {
  encode(text: string): ArrayLike<unknown> | { ids: ArrayLike<unknown> };
}

export type ChunkOptions = z.input<typeof chunkOptions> & {
  length?: Measure;
  /** Or a tokenizer.json, a folder with one, or a Hugging Face repository. */
  tokenizer?: Tokenizer | string;
  signal?: AbortSignal;
};
