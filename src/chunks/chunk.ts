import { InputError } from "../errors.ts";
import { checkOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { unlessTranscript } from "../pipeline/sources.ts";
import { Prose } from "../prose/prose.ts";
import { readWhole } from "../prose/read.ts";
import { CodePoints } from "../text/offsets.ts";
import { Cut, type Part } from "./fit.ts";
import { type ChunkOptions, chunkOptions, type Measure } from "./options.ts";
import { type Chunk, mergeSections, Packer, pack } from "./pack.ts";
import { readParts, withMarks } from "./parts.ts";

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
  const topics = await (await import("../topics/model/load.ts")).loadTopicModel(model);
  const utterances = parts.map(({ plain, cut }) => ({
    text: plain,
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
  const {
    size,
    minSize,
    overlap,
    prefer,
    from,
    markup: asked,
    offsets,
    ...segmenting
  } = checkOptions(chunkOptions, given);
  if (overlap >= size) throw new InputError(`the overlap (${overlap}) must be less than the size (${size})`);
  if (typeof text !== "string") throw new InputError("the text must be a string");

  const source = await unlessTranscript([text], from);
  const { prose, markup } = await readWhole(source instanceof Prose ? source : text, { markup: asked, ...segmenting });
  const limit = { size, measure: await measureOf(options), hasPlain: markup !== "none" };
  const found = await readParts(model, prose, limit, { ...segmenting, signal: options.signal });
  if (prefer === "topics" && found.length > 2) await markTopics(model, found, options.signal);
  const packer = new Packer(prose, markup === "markdown" ? await withMarks(prose, found, limit) : found, limit);
  if (minSize > 0) await mergeSections(packer, minSize);
  const chunks = await pack(packer, overlap);
  if (offsets === "utf16") return chunks;
  const offset = new CodePoints().next(prose.source);
  return chunks.map((chunk) => ({ ...chunk, start: offset(chunk.start), end: offset(chunk.end) }));
}
