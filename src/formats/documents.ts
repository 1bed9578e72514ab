import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Document } from "../document/document.ts";
import { InputError } from "../errors.ts";
import { readConllu, writeConllu } from "./conll/conllu.ts";
import { readConllx, writeConllx } from "./conll/conllx.ts";
import type { GroupOptions } from "./grouping.ts";
import { fileName, readBytes, readText, type TextOptions, writeOutput } from "./io/files.ts";
import { splitLines } from "./io/lines.ts";
import { type Format, formatOfPath, separatorOf } from "./names.ts";
import { readSentenceLines, writeSentenceLines, writeText } from "./plain/text.ts";
import { readTokenLines, writeLabelLines, writeTokenLines } from "./plain/tokens.ts";
import { type JsonRecord, readRecords } from "./records/records.ts";

export type Documents = AsyncIterable<Document> | Iterable<Document>;

export interface ReadOptions extends TextOptions, Pick<GroupOptions, "run" | "parts"> {
  /** The default is what the path's extension names, or else CoNLL-U. */
  from?: Format;
}

/** The rows of a Parquet file, or of standard input for "-", as records. */
export async function* readParquetRecords(path: string): AsyncGenerator<JsonRecord> {
  const [{ readParquet }, { asyncBufferFromFile }] = await Promise.all([
    import("./tables/parquet.ts"),
    import("hyparquet"),
  ]);
  const seekable = path !== "-" && !/\.gz$/i.test(path) && (await stat(path).catch(() => undefined))?.isFile();
  const bytes = seekable ? await asyncBufferFromFile(path) : new Uint8Array(await buffer(readBytes(path))).buffer;
  yield* readParquet(bytes, fileName(path));
}

/** The documents of a text that arrives in chunks. */
export async function* parseDocuments(
  chunks: AsyncIterable<string>,
  format: Exclude<Format, "parquet"> | "srt" | "vtt",
  grouping: GroupOptions,
): AsyncGenerator<Document> {
  const { file } = grouping;
  const lines = splitLines(chunks, file);
  switch (format) {
    case "conllu":
      return yield* readConllu(lines, grouping);
    case "conllx":
      return yield* readConllx(lines, grouping);
    case "text":
    case "lines":
      return yield* readSentenceLines(lines, grouping);
    case "tokens":
    case "labels":
      return yield* readTokenLines(lines, grouping);
    case "barec":
    case "csv":
      return yield* (await import("./tables/barec.ts")).readBarec(chunks, grouping);
    case "jsonl":
    case "araseg": {
      const { documentsOfRecords } = await import("./records/jsonl.ts");
      return yield* documentsOfRecords(readRecords(lines, file), file, format === "araseg");
    }
    case "srt":
    case "vtt":
      throw new InputError("subtitles mark no sentences: fasila segment finds them", { file });
    default:
      throw new InputError(`cannot read documents from the format "${format}"`, { file });
  }
}

/** The documents of a file, or of standard input for "-", one at a time. */
export async function* readDocuments(path: string, options: ReadOptions = {}): AsyncGenerator<Document> {
  const file = fileName(path);
  const format = options.from ?? formatOfPath(path) ?? "conllu";
  if (format !== "parquet") return yield* parseDocuments(readText(path, options), format, { ...options, file });
  yield* (await import("./records/jsonl.ts")).documentsOfRecords(readParquetRecords(path), file, false);
}

/** Passes documents on, but refuses one whose text has not been cut into sentences, which would be lost. */
export async function* segmented(documents: Documents, file?: string): AsyncGenerator<Document> {
  for await (const document of documents) {
    if (document.sentences.length === 0 && document.text.trim() !== "") {
      const which = document.id === undefined ? "a document" : `document ${JSON.stringify(document.id)}`;
      throw new InputError(`${which} has text but no sentences: fasila segment finds them`, { file });
    }
    yield document;
  }
}

async function* passOn(documents: Documents): AsyncGenerator<Document> {
  yield* documents;
}

/** Documents in a format, a piece at a time. Only Parquet comes as bytes. `separator` is for tables. */
export async function* formatDocuments(
  source: Documents,
  format: Format,
  separator = ",",
): AsyncGenerator<string | Uint8Array> {
  const documents = format === "text" ? passOn(source) : segmented(source);
  switch (format) {
    case "conllu":
      return yield* writeConllu(documents);
    case "conllx":
      return yield* writeConllx(documents);
    case "text":
      return yield* writeText(documents);
    case "lines":
      return yield* writeSentenceLines(documents);
    case "tokens":
      return yield* writeTokenLines(documents);
    case "labels":
      return yield* writeLabelLines(documents);
    case "barec":
    case "csv":
      return yield* (await import("./tables/barec.ts")).writeBarec(documents, separator);
    case "jsonl":
      return yield* (await import("./records/jsonl.ts")).writeJsonl(documents);
    case "araseg":
      return yield* (await import("./records/araseg.ts")).writeAraseg(documents);
    case "parquet":
      return yield* (await import("./tables/parquet.ts")).writeParquet(documents);
    case "predictions":
      return yield* (await import("./tables/predictions.ts")).writePredictions(documents, separator);
    default:
      throw new InputError(`cannot write documents in the format "${format}"`);
  }
}

/** Writes documents to a file, which is replaced only once it is whole, or to standard output. */
export function writeDocuments(
  path: string | undefined,
  documents: Documents,
  { to }: { to?: Format } = {},
): Promise<void> {
  const format = (to ?? formatOfPath(path) ?? "conllu") as Format;
  return writeOutput(path, formatDocuments(documents, format, separatorOf(path)));
}

/** The documents of several files in turn, all of which must be cut into sentences. */
export async function* readSegmented(files: string[], options: ReadOptions): AsyncGenerator<Document> {
  for (const file of files) yield* segmented(readDocuments(file, options), fileName(file));
}
