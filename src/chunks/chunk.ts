import { InputError } from "../errors.ts";
import { checkOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { CodePoints } from "../text/offsets.ts";
import { looksLikeMarkdown, markdownBlocks } from "./markdown.ts";
import { type ChunkOptions, chunkOptions, type Measure } from "./options.ts";
import { type Chunk, pack } from "./pack.ts";
import { Cut, type Part, readParts } from "./parts.ts";

/** The size of a text, by the caller's function or tokenizer, or else in characters as the offsets count them. */
export async function measureOf({ length, tokenizer, offsets }: ChunkOptions): Promise<Measure> {
  if (length && tokenizer) throw new InputError("give a length function or a tokenizer, not both");
  if (tokenizer) {
    const own =
      typeof tokenizer === "string"
        ? await (await import("../model/folder/pretrained.ts")).loadTokenizer(tokenizer)
        : tokenizer;
    return (text) => {
      const encoded = own.encode(text);
      return ("ids" in encoded ? encoded.ids : encoded).length;
    };
  }
  if (!length) return offsets === "codepoints" ? (text) => [...text].length : (text) => text.length;
  return async (text) => {
    const size = await length(text);
    if (typeof size === "number" && size >= 0) return size;
    throw new InputError(`the length function must return a number that is not negative, but returned ${size}`);
  };
}

/** Makes the places where the topic model finds a new subject the best to cut at, short of a heading. */
async function markTopics(model: Model, parts: Part[], signal?: AbortSignal): Promise<void> {
  const topics = await (await import("../topics/network/trained.ts")).loadTopicModel(model);
  const utterances = parts.map(({ text, cut }) => ({
    text,
    newParagraph: cut >= Cut.paragraph || cut === Cut.afterHeading,
  }));
  for (const at of (await topics.propose(utterances, undefined, signal)).boundaries) {
    if (parts[at].cut === Cut.paragraph) parts[at].cut = Cut.topic;
    else if (parts[at].cut === Cut.sentence) parts[at].cut = Cut.topicInParagraph;
  }
}

/** `chunk`, with the model that finds the sentences. */
export async function findChunks(model: Model, text: string, options: ChunkOptions = {}): Promise<Chunk[]> {
  const { length: _, tokenizer: __, ...given } = options;
  const { size, overlap, prefer, markup, newlines, offsets } = checkOptions(chunkOptions, given);
  if (overlap >= size) throw new InputError(`the overlap (${overlap}) must be less than the size (${size})`);
  if (typeof text !== "string") throw new InputError("the text must be a string");

  const limit = { size, measure: await measureOf(options) };
  const markdown = markup === "markdown" || (markup === "auto" && looksLikeMarkdown(text));
  const blocks = markdown ? markdownBlocks(text) : [{ kind: "prose" as const, start: 0, end: text.length }];
  const parts = await readParts(model, text, blocks, limit, { newlines, signal: options.signal });
  if (prefer === "topics" && parts.length > 2) await markTopics(model, parts, options.signal);
  const chunks = await pack(text, parts, limit, overlap);
  if (offsets === "utf16") return chunks;
  const offset = new CodePoints().next(text);
  return chunks.map((chunk) => ({ ...chunk, start: offset(chunk.start), end: offset(chunk.end) }));
}
