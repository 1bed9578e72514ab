import { Document } from "@langchain/core/documents";
import { TextSplitter, type TextSplitterChunkHeaderOptions, type TextSplitterParams } from "@langchain/textsplitters";
import { measureOf } from "./chunks/chunk.ts";
import { chunk } from "./chunks/index.ts";
import type { ChunkOptions, Measure } from "./chunks/options.ts";
import type { Chunk } from "./chunks/pack.ts";
import { InputError } from "./errors.ts";
import type { Model } from "./pipeline/model.ts";

export type FasilaTextSplitterParams = Partial<
  Pick<TextSplitterParams, "chunkSize" | "chunkOverlap" | "lengthFunction">
> &
  Pick<ChunkOptions, "prefer" | "markup" | "newlines" | "stopsOnly" | "minSize" | "tokenizer"> & {
    model?: Model;
    /** Gives each chunk without its markup, and not as a slice of the text. */
    plain?: boolean;
  };

/** `keepSeparator` is common to LangChain's splitters, and asks for nothing here: no separator is ever dropped. */
const LANGCHAIN_OPTIONS = ["chunkSize", "chunkOverlap", "lengthFunction", "keepSeparator"];

/** A LangChain text splitter over `chunk`. Its documents' metadata gain any `headings` and `page`, and `start` and `end` in `loc`. */
export class FasilaTextSplitter extends TextSplitter {
  static override lc_name(): string {
    return "FasilaTextSplitter";
  }

  readonly #options: Parameters<typeof chunk>[1];
  readonly #tokenizer: ChunkOptions["tokenizer"];
  readonly #plain: boolean;
  #measure?: Promise<Measure>;

  constructor({
    model,
    plain = false,
    prefer,
    markup,
    newlines,
    stopsOnly,
    minSize,
    tokenizer,
    ...fields
  }: FasilaTextSplitterParams = {}) {
    super({
      ...fields,
      chunkOverlap: fields.chunkOverlap ?? Math.min(200, Math.floor((fields.chunkSize ?? 1000) / 5)),
    });
    const unknown = Object.keys(fields).find((name) => !LANGCHAIN_OPTIONS.includes(name));
    if (unknown) throw new InputError(`FasilaTextSplitter has no option ${unknown}`);
    if (tokenizer && fields.lengthFunction) throw new InputError("give a lengthFunction or a tokenizer, not both");
    this.#tokenizer = tokenizer;
    this.#plain = plain;
    this.#options = { model, prefer, markup, newlines, stopsOnly, minSize };
  }

  /** A tokenizer is loaded once for all texts. A load that fails is tried again by the next call. */
  async #length(): Promise<Measure> {
    if (!this.#tokenizer) return this.lengthFunction;
    this.#measure ??= measureOf({ tokenizer: this.#tokenizer }).catch((error) => {
      this.#measure = undefined;
      throw error;
    });
    return this.#measure;
  }

  async #chunks(text: string): Promise<Chunk[]> {
    const limits = { size: this.chunkSize, overlap: this.chunkOverlap, length: await this.#length() };
    const chunks = await chunk(text, { ...this.#options, ...limits });
    return this.#plain
      ? chunks.flatMap((found) => (found.plain === "" ? [] : { ...found, text: found.plain ?? found.text }))
      : chunks;
  }

  async splitText(text: string): Promise<string[]> {
    return (await this.#chunks(text)).map((found) => found.text);
  }

  /** LangChain's own searches the text for each chunk, and so misplaces one that occurs twice. */
  override async createDocuments(
    texts: string[],
    metadatas: Document["metadata"][] = [],
    {
      chunkHeader = "",
      chunkOverlapHeader = "(cont'd) ",
      appendChunkOverlapHeader,
    }: TextSplitterChunkHeaderOptions = {},
  ): Promise<Document[]> {
    const newlines = (text: string) => text.split("\n").length - 1;
    const documents: Document[] = [];
    for (const [index, text] of texts.entries()) {
      const metadata = metadatas[index] ?? {};
      const given = typeof metadata.loc === "object" ? metadata.loc : undefined;
      // Offsets beside `lines` are an earlier splitting's, and are renewed with them. Any others are the caller's.
      const hasOwnOffsets = given?.lines === undefined && (given?.start ?? given?.end) !== undefined;
      let [from, counted] = [1, 0];
      for (const [at, { text: content, start, end, headings, page }] of (await this.#chunks(text)).entries()) {
        [from, counted] = [from + newlines(text.slice(counted, start)), start];
        const loc = {
          ...given,
          lines: { from, to: from + newlines(text.slice(start, end)) },
          ...(!hasOwnOffsets && { start, end }),
        };
        // Chroma refuses a document whose metadata hold an empty list.
        const added = { ...(headings.length > 0 && { headings }), ...(page && { page }) };
        const header = chunkHeader + (at > 0 && appendChunkOverlapHeader ? chunkOverlapHeader : "");
        documents.push(new Document({ pageContent: header + content, metadata: { ...added, ...metadata, loc } }));
      }
    }
    return documents;
  }
}
