/** The inputs of the commands, given as a string and not as a file. The server reads them so. */
import { setImmediate } from "node:timers/promises";
import type { Document, Span } from "../document/document.ts";
import { InputError } from "../errors.ts";
import { parseDocuments, type ReadOptions } from "../formats/documents.ts";
import { splitLines } from "../formats/io/lines.ts";
import { CORPORA } from "../formats/names.ts";
import { type JsonRecord, recordText } from "../formats/records/records.ts";
import { CodePoints } from "../text/offsets.ts";
import { utterancesOf } from "../topics/input/records.ts";
import type { Utterance } from "../topics/input/utterance.ts";
import { Input } from "./input.ts";
import { analyseInput } from "./sentences/analyse.ts";
import type { SentenceSettings } from "./sentences/settings.ts";
import { withoutWords } from "./sentences/write.ts";

/** The formats that hold several documents. Parquet does too, but is not text. */
export const DOCUMENT_FORMATS = ["jsonl" as const, ...CORPORA.filter((format) => format !== "parquet")];
export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];
export const hasDocuments = (format?: string): format is DocumentFormat =>
  DOCUMENT_FORMATS.includes(format as DocumentFormat);

/** Other work gets a turn after so many characters. */
const SLICE = 16_384;

export class GivenInput extends Input {
  constructor(
    private readonly content: string,
    format: DocumentFormat,
  ) {
    super("the text", format);
  }

  override async *stream(): AsyncGenerator<string> {
    for (let at = this.content.startsWith("\ufeff") ? 1 : 0; at < this.content.length; at += SLICE) {
      yield this.content.slice(at, at + SLICE);
      await setImmediate();
    }
  }

  override lines(): AsyncGenerator<string[]> {
    return splitLines(this.stream());
  }

  override documents(options: Pick<ReadOptions, "run" | "parts">): AsyncGenerator<Document> {
    return parseDocuments(this.stream(), this.format as DocumentFormat, options);
  }

  /** An error about this input has a line, but no file to name. */
  unnamed(error: unknown): unknown {
    const isOwn = error instanceof InputError && error.place.file === this.file;
    return isOwn ? new InputError(error.reason, { line: error.place.line }) : error;
  }
}

/** Counts the offsets of spans of a text, and of their words, in code points. */
export function inCodePoints<Item extends Partial<Span> & { words?: Partial<Span>[] }>(text: string, items: Item[]) {
  const offsetOf = new CodePoints().next(text);
  const counted = <Own extends Partial<Span>>(span: Own): Own =>
    span.start === undefined ? span : { ...span, start: offsetOf(span.start), end: offsetOf(span.end as number) };
  return items.map((item) => ({ ...counted(item), ...(item.words && { words: item.words.map(counted) }) }));
}

const idOf = ({ value }: JsonRecord): unknown => value.id ?? value.doc_id ?? value.doc_name;

/** Each document with the sentences that `fasila segment` or `fasila parse` finds in it. */
export async function* analysedDocuments(input: GivenInput, given: Omit<SentenceSettings, "to">) {
  const settings = { ...given, to: "jsonl", options: { ...given.options, offsets: "utf16" } } as const;
  for await (const { id, text = "", record, prediction, sentences: found } of analyseInput(input, settings)) {
    const all = found as Extract<typeof found, unknown[]>;
    const shown = given.task === "segment" ? all.map(withoutWords) : all;
    const sentences = given.options.offsets === "codepoints" ? inCodePoints(text, shown) : shown;
    yield { id: record ? idOf(record) : id, text, prediction, sentences };
  }
}

export interface GivenDocument {
  id?: unknown;
  text?: string;
  /** The document's own, if it has any. Their offsets count in `text`. */
  utterances?: Utterance[];
}

/** The documents as `fasila chunk` reads them, or `withUtterances` as `fasila topics` does. */
export async function* givenDocuments(
  input: GivenInput,
  field: string | undefined,
  withUtterances: boolean,
): AsyncGenerator<GivenDocument> {
  if (input.format === "jsonl") {
    for await (const record of input.records()) {
      const isTalk = withUtterances && record.value.utterances !== undefined;
      const content = isTalk ? { utterances: utterancesOf(record) } : { text: recordText(record, undefined, field) };
      yield { id: idOf(record), ...content };
    }
    return;
  }
  for await (const { id, text, sentences } of input.documents({ run: Infinity })) {
    const utterances = sentences.map(({ text, start, end, newParagraph }) => ({ text, start, end, newParagraph }));
    yield { id, text, ...(withUtterances && utterances.length > 0 && { utterances }) };
  }
}
