/** One input file, read in the way that its format calls for. `segment`, `parse`, `topics` and `chunk` all start here. */
import type { Document } from "../document/document.ts";
import { type ReadOptions, readDocuments, readParquetRecords } from "../formats/documents.ts";
import { fileName, readLines, readText } from "../formats/io/files.ts";
import { type Format, formatOfPath, type READABLE } from "../formats/names.ts";
import { type JsonRecord, readRecords } from "../formats/records/records.ts";
import { isRecognised, readTranscriptFile } from "../formats/transcripts/file.ts";
import { isTranscript, type Markup, type TranscriptFormat } from "../options.ts";
import { markupOfFile } from "../prose/detect.ts";

export type InputFormat = (typeof READABLE)[number] | "markdown" | TranscriptFormat;

/** The format that a path's extension names, if it is among those that a task knows, and otherwise text. */
export function formatOfInput<Known extends InputFormat>(path: string, known: readonly Known[]): Known | "text" {
  const named = known.includes("whisper" as Known) && isRecognised(path) ? "whisper" : formatOfPath(path);
  return known.find((format) => format === named) ?? "text";
}

export const isSubtitles = (format?: string): format is "srt" | "vtt" => format === "srt" || format === "vtt";

/** Nothing is read until a method is called. The path "-" is standard input. */
export class Input {
  /** How messages and results name it. */
  readonly file: string;

  constructor(
    readonly path: string,
    readonly format: InputFormat,
    private readonly encoding?: string,
  ) {
    this.file = fileName(path);
  }

  /** The markup that was asked for, or else the one that its format or its name shows. */
  markup(asked: Markup = "auto"): Markup {
    return asked === "auto" && this.format === "markdown" ? "markdown" : markupOfFile(this.path, asked);
  }

  /** Its text, in chunks as they arrive. */
  stream(): AsyncGenerator<string> {
    return readText(this.path, { encoding: this.encoding });
  }

  async text(): Promise<string> {
    if (isTranscript(this.format)) return readTranscriptFile(this.path, { encoding: this.encoding });
    let text = "";
    for await (const chunk of this.stream()) text += chunk;
    return text;
  }

  lines(): AsyncGenerator<string[]> {
    return readLines(this.path, { encoding: this.encoding });
  }

  /** The objects of JSON Lines, or the rows of Parquet. */
  records(): AsyncGenerator<JsonRecord> {
    return this.format === "parquet" ? readParquetRecords(this.path) : readRecords(this.lines(), this.file);
  }

  /** The documents of a format that marks sentences. */
  documents(options: Pick<ReadOptions, "run" | "parts">): AsyncGenerator<Document> {
    return readDocuments(this.path, { ...options, from: this.format as Format, encoding: this.encoding });
  }
}
