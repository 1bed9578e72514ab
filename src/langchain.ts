import { Document } from "@langchain/core/documents";
import { TextSplitter, type TextSplitterChunkHeaderOptions, type TextSplitterParams } from "@langchain/textsplitters";
import { chunk } from "./chunks/index.ts";
import type { ChunkOptions } from "./chunks/options.ts";
import type { Chunk } from "./chunks/pack.ts";
import type { Model } from "./pipeline/model.ts";

export type FasilaTextSplitterParams = Partial<
  Pick<TextSplitterParams, "chunkSize" | "chunkOverlap" | "lengthFunction">
> &
  Pick<ChunkOptions, "prefer" | "markup" | "newlines"> & { model?: Model };

/** A LangChain text splitter over `chunk`. Its documents' metadata gain `headings`, and `start` and `end` in `loc`. */
export class FasilaTextSplitter extends TextSplitter {
  static override lc_name(): string {
    return "FasilaTextSplitter";
  }

  readonly #options: Parameters<typeof chunk>[1];

  constructor({ model, prefer, markup, newlines, ...fields }: FasilaTextSplitterParams = {}) {
    super({
      ...fields,
      chunkOverlap: fields.chunkOverlap ?? Math.min(200, Math.floor((fields.chunkSize ?? 1000) / 5)),
    });
    this.#options = { model, prefer, markup, newlines };
  }

  async #chunks(text: string): Promise<Chunk[]> {
    const limits = { size: this.chunkSize, overlap: this.chunkOverlap, length: this.lengthFunction };
    return chunk(text, { ...this.#options, ...limits });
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
      let [from, counted] = [1, 0];
      for (const [at, { text: content, start, end, headings }] of (await this.#chunks(text)).entries()) {
        [from, counted] = [from + newlines(text.slice(counted, start)), start];
        const loc = {
          ...(typeof metadata.loc === "object" && metadata.loc),
          lines: { from, to: from + newlines(content) },
          start,
          end,
        };
        const header = chunkHeader + (at > 0 && appendChunkOverlapHeader ? chunkOverlapHeader : "");
        documents.push(new Document({ pageContent: header + content, metadata: { ...metadata, loc, headings } }));
      }
    }
    return documents;
  }
}
