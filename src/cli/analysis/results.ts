/** Runs the model over each kind of input: running text, records, given words and subtitles. */
import { pMapIterable } from "p-map";
import { withWords } from "../../document/assemble.ts";
import type { Document, Segment, Sentence } from "../../document/document.ts";
import { labelTokens, resegment, tokensOf } from "../../document/given-tokens.ts";
import { InputError, placed } from "../../errors.ts";
import { readDocuments, readParquetRecords } from "../../formats/documents.ts";
import { fileName, readLines, readText } from "../../formats/io/files.ts";
import { isTable } from "../../formats/names.ts";
import { name } from "../../formats/records/fields.ts";
import { type JsonRecord, readRecords, recordText } from "../../formats/records/records.ts";
import { readyBatches } from "./batches.ts";
import { inputFormat, isConll, isPlain, isSubtitles, needsDocuments, type Plan } from "./plan.ts";

export type Found = Segment | Sentence;

/** A document's sentences, with trees if the plan asks for them. Running text gives them as they come, and no `text`. */
export interface Result extends Omit<Document, "text" | "sentences"> {
  file: string;
  text?: string;
  sentences: Found[] | AsyncIterable<Found>;
  record?: JsonRecord;
  /** For a record of given tokens, 1 on each that ends a sentence. */
  prediction?: number[];
}

/** The most characters of running text for a format that is written a document at a time. */
const LONGEST_HELD_TEXT = 10_000_000;
const BATCHES_IN_FLIGHT = 4;

const wantsTrees = ({ task, to }: Plan): boolean => isConll(to) || (task === "parse" && !isPlain(to));

/** Analyses many small documents at once, so that the model can batch them, and yields them in order. */
async function* inOrder<Item>(
  items: AsyncIterable<Item>,
  sizeOf: (item: Item) => number,
  analyse: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const batches = readyBatches(items, (item) => sizeOf(item) + 40);
  const settle = (batch: Item[]) => Promise.allSettled(batch.map(analyse));
  for await (const outcomes of pMapIterable(batches, settle, { concurrency: BATCHES_IN_FLIGHT })) {
    for (const outcome of outcomes) {
      if (outcome.status === "rejected") throw outcome.reason;
      yield outcome.value;
    }
  }
}

/** Whether it is `parse` that must run: for trees, or for the options that only it has. */
const parses = (plan: Plan): boolean => wantsTrees(plan) || Boolean(plan.options.presegmented);

function segmentOptionsOf({ options: { presegmented: _, ranges: __, ...options } }: Plan): Plan["options"] {
  return options;
}

async function segmentsOf(text: string, plan: Plan): Promise<Segment[]> {
  const options = segmentOptionsOf(plan);
  if (options.lookahead === undefined) return plan.model.segment(text, options);
  const segments: Segment[] = [];
  for await (const segment of plan.model.stream([text], options)) segments.push(segment);
  return segments;
}

async function sentencesOf(text: string, plan: Plan): Promise<Found[]> {
  return parses(plan) ? (await plan.model.parse(text, plan.options)).sentences : segmentsOf(text, plan);
}

async function ofText(path: string, plan: Plan): Promise<Result> {
  const { model, options, to } = plan;
  const file = fileName(path);
  const id = path === "-" ? undefined : path;
  const chunks = readText(path, plan);
  async function* sentences(): AsyncGenerator<Found> {
    try {
      yield* parses(plan) ? model.streamTrees(chunks, options) : model.stream(chunks, segmentOptionsOf(plan));
    } catch (error) {
      throw placed(error, { file });
    }
  }
  if (!needsDocuments(to)) return { file, id, sentences: sentences() };
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > LONGEST_HELD_TEXT)
      throw new InputError(`a text written as ${to} is limited to ${LONGEST_HELD_TEXT} characters`);
  }
  return { file, id, text, sentences: await sentencesOf(text, plan) };
}

function checkUtf16({ options, to }: Plan): void {
  if (options.offsets === "codepoints" && to === "jsonl")
    throw new InputError("--offsets is for text and records: here offsets count in a text that fasila lays out");
}

/** Given words are never cut or joined. Their sentences are kept if `segmented`, and else found anew. */
async function ofWords(given: Document, segmented: boolean, plan: Plan): Promise<Document> {
  checkUtf16(plan);
  const document = segmented ? given : resegment(given, await segmentsOf(given.text, plan));
  if (!wantsTrees(plan)) return document;
  const sentences = document.sentences.map((sentence) => withWords(sentence, document.text));
  return { ...document, sentences: await plan.model.annotate(sentences) };
}

/** Whether a record is read as given tokens. Beside a text, they are used only in AraSeg's rows or to be labelled. */
function readsTokens({ tokens, text, ...row }: JsonRecord["value"], { from, to, field }: Plan): boolean {
  if (!Array.isArray(tokens) || field !== undefined) return false;
  const isAraseg = from === "araseg" || row.sent_ids != null || (row.doc_id != null && row.labels != null);
  if (isAraseg || typeof text !== "string" || to === "predictions") return true;
  const letters = (spaced: string): string => spaced.replace(/\s|\\n/g, "");
  return needsDocuments(to) && !isTable(to) && letters(tokens.join("")) === letters(text);
}

async function ofRecord(record: JsonRecord, file: string, plan: Plan): Promise<Result> {
  const { value, line } = record;
  try {
    if (readsTokens(value, plan)) {
      const { documentOfRow } = await import("../../formats/records/araseg.ts");
      const document = await ofWords(documentOfRow(value, { file, line }), Boolean(plan.options.presegmented), plan);
      if (inputFormat(file, plan.from) === "parquet") return { ...document, file };
      return { ...document, file, record, prediction: labelTokens(tokensOf(document), document.sentences) };
    }
    const text = recordText(record, file, plan.field);
    const id = name.safeParse(value.id ?? value.doc_id ?? value.doc_name).data;
    return { file, id, text, record, sentences: await sentencesOf(text, plan) };
  } catch (error) {
    throw placed(error, { file, line });
  }
}

async function ofSubtitles(path: string, plan: Plan): Promise<Result> {
  checkUtf16(plan);
  const { readTranscript, timesOf } = await import("../../formats/transcripts/subtitles.ts");
  const file = fileName(path);
  const transcript = await readTranscript(readLines(path, plan), file);
  const sentences = await sentencesOf(transcript.text, plan);
  return {
    file,
    id: path === "-" ? undefined : path,
    text: transcript.text,
    sentences: sentences.map((sentence) => ({ ...sentence, ...timesOf(transcript, sentence) })),
  };
}

/** The results for a file, or for standard input given "-". */
export async function* resultsOf(path: string, plan: Plan): AsyncGenerator<Result> {
  const file = fileName(path);
  const from = inputFormat(path, plan.from);
  try {
    if (from === "text") yield await ofText(path, plan);
    else if (from === "lines") {
      const lines = plan.task === "parse" ? { presegmented: true } : { newlines: "split" as const };
      yield await ofText(path, { ...plan, options: { ...plan.options, ...lines } });
    } else if (isSubtitles(from)) yield await ofSubtitles(path, plan);
    else if (from === "jsonl" || from === "araseg" || from === "parquet") {
      const records = from === "parquet" ? readParquetRecords(path) : readRecords(readLines(path, plan), file);
      yield* inOrder(
        records,
        ({ source }) => source.length,
        (record) => ofRecord(record, file, plan),
      );
    } else {
      const segmented = plan.task === "parse" && (isConll(from) || Boolean(plan.options.presegmented));
      const parts = segmented && (isConll(plan.to) || isPlain(plan.to));
      yield* inOrder(
        readDocuments(path, { from, encoding: plan.encoding, parts }),
        ({ text }) => text.length,
        async (document) => ({ ...(await ofWords(document, segmented, plan)), file }),
      );
    }
  } catch (error) {
    throw placed(error, { file });
  }
}
