/** Runs the model over each kind of input: running text, records, given words and subtitles. */
import { pMapIterable } from "p-map";
import { withWords } from "../../document/assemble.ts";
import type { Document, Segment, Sentence } from "../../document/document.ts";
import { labelTokens, resegment, tokensOf } from "../../document/given-tokens.ts";
import { InputError, placed } from "../../errors.ts";
import { isTable } from "../../formats/names.ts";
import { name } from "../../formats/records/fields.ts";
import { type JsonRecord, recordText } from "../../formats/records/records.ts";
import { isTranscript, type Markup, type TranscriptFormat } from "../../options.ts";
import { Prose } from "../../prose/prose.ts";
import type { Input } from "../input.ts";
import { readyBatches } from "./batches.ts";
import { isConll, isPlain, needsDocuments, type SentenceSettings } from "./settings.ts";

export type AnySentence = Segment | Sentence;

/** A document's sentences, with trees if the settings ask for them. Running text gives them as they come, and no `text`. */
export interface AnalysedDocument extends Omit<Document, "text" | "sentences"> {
  file: string;
  text?: string;
  sentences: AnySentence[] | AsyncIterable<AnySentence>;
  record?: JsonRecord;
  /** For a record of given tokens, 1 on each that ends a sentence. */
  prediction?: number[];
}

/** The most characters of running text for a format that is written a document at a time. */
const LONGEST_HELD_TEXT = 10_000_000;
const BATCHES_IN_FLIGHT = 4;
/** What one call of the model costs beside its text, in characters. */
const CALL_OVERHEAD = 40;

const wantsTrees = ({ task, to }: SentenceSettings): boolean => isConll(to) || (task === "parse" && !isPlain(to));

/** Analyses many small documents at once, so that the model can batch them, and yields them in order. */
async function* inOrder<Item>(
  items: AsyncIterable<Item>,
  sizeOf: (item: Item) => number,
  analyse: (item: Item) => Promise<AnalysedDocument>,
): AsyncGenerator<AnalysedDocument> {
  const batches = readyBatches(items, (item) => sizeOf(item) + CALL_OVERHEAD);
  const settle = (batch: Item[]) => Promise.allSettled(batch.map(analyse));
  for await (const outcomes of pMapIterable(batches, settle, { concurrency: BATCHES_IN_FLIGHT })) {
    for (const outcome of outcomes) {
      if (outcome.status === "rejected") throw outcome.reason;
      yield outcome.value;
    }
  }
}

/** Whether it is `parse` that must run: for trees, or for the options that only it has. */
const parses = (settings: SentenceSettings): boolean => wantsTrees(settings) || Boolean(settings.options.presegmented);

function withOptions(settings: SentenceSettings, options: SentenceSettings["options"]): SentenceSettings {
  return { ...settings, options: { ...settings.options, ...options } };
}

/** What the format `lines` stands for. */
export function optionsForLines(task: SentenceSettings["task"], markup?: Markup): SentenceSettings["options"] {
  return {
    ...(task === "parse" ? { presegmented: true } : { newlines: "split" }),
    markup: markup === "auto" ? "none" : markup,
  };
}

function segmentOptionsOf({
  options: { presegmented: _, ranges: __, ...options },
}: SentenceSettings): SentenceSettings["options"] {
  return options;
}

async function segmentsOf(text: string | Prose, settings: SentenceSettings): Promise<Segment[]> {
  const { idle: _, ...options } = segmentOptionsOf(settings);
  if (options.lookahead === undefined) return settings.model.segment(text, options);
  const segments: Segment[] = [];
  for await (const segment of settings.model.stream(text instanceof Prose ? text : [text], options))
    segments.push(segment);
  return segments;
}

async function sentencesOf(text: string | Prose, settings: SentenceSettings): Promise<AnySentence[]> {
  return parses(settings) ? (await settings.model.parse(text, settings.options)).sentences : segmentsOf(text, settings);
}

async function analyseText(input: Input, settings: SentenceSettings): Promise<AnalysedDocument> {
  const { model, options, to } = settings;
  const { file, path } = input;
  const id = path === "-" ? undefined : path;
  const chunks = input.stream();
  async function* sentences(): AsyncGenerator<AnySentence> {
    try {
      yield* parses(settings) ? model.streamTrees(chunks, options) : model.stream(chunks, segmentOptionsOf(settings));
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
  return { file, id, text, sentences: await sentencesOf(text, settings) };
}

function checkUtf16({ options, to }: SentenceSettings): void {
  if (options.offsets === "codepoints" && to === "jsonl")
    throw new InputError("--offsets is for text and records: here offsets count in a text that fasila lays out");
}

/** Given words are never cut or joined. Their sentences are kept if `segmented`, and else found anew. */
async function analyseWords(given: Document, segmented: boolean, settings: SentenceSettings): Promise<Document> {
  checkUtf16(settings);
  if (settings.options.punctuate) throw new InputError("--punctuate is for text and transcripts, not for given words");
  const document = segmented
    ? given
    : resegment(given, await segmentsOf(given.text, withOptions(settings, { markup: "none" })));
  if (!wantsTrees(settings)) return document;
  const sentences = document.sentences.map((sentence) => withWords(sentence, document.text));
  return { ...document, sentences: await settings.model.annotate(sentences, { signal: settings.options.signal }) };
}

/** Whether a record is read as given tokens. Beside a text, they are used only in AraSeg's rows or to be labelled. */
function readsTokens(
  { tokens, text, ...row }: JsonRecord["value"],
  from: string,
  { to, field }: SentenceSettings,
): boolean {
  if (!Array.isArray(tokens) || field !== undefined) return false;
  const isAraseg = from === "araseg" || row.sent_ids != null || (row.doc_id != null && row.labels != null);
  if (isAraseg || typeof text !== "string" || to === "predictions") return true;
  const letters = (spaced: string): string => spaced.replace(/\s|\\n/g, "");
  return needsDocuments(to) && !isTable(to) && letters(tokens.join("")) === letters(text);
}

async function analyseRecord(
  record: JsonRecord,
  { file, format }: Input,
  settings: SentenceSettings,
): Promise<AnalysedDocument> {
  const { value, line } = record;
  try {
    if (readsTokens(value, format, settings)) {
      const { documentOfRow } = await import("../../formats/records/araseg.ts");
      const document = await analyseWords(
        documentOfRow(value, { file, line }),
        Boolean(settings.options.presegmented),
        settings,
      );
      if (format === "parquet") return { ...document, file };
      return { ...document, file, record, prediction: labelTokens(tokensOf(document), document.sentences) };
    }
    const text = recordText(record, file, settings.field);
    const id = name.safeParse(value.id ?? value.doc_id ?? value.doc_name).data;
    return { file, id, text, record, sentences: await sentencesOf(text, settings) };
  } catch (error) {
    throw placed(error, { file, line });
  }
}

async function analyseTranscript(
  input: Input,
  from: TranscriptFormat,
  settings: SentenceSettings,
): Promise<AnalysedDocument> {
  checkUtf16(settings);
  const { transcriptProse } = await import("../../formats/transcripts/prose.ts");
  const { file, path } = input;
  const prose = transcriptProse(await input.text(), from);
  return {
    file,
    id: path === "-" ? undefined : path,
    text: prose.source,
    sentences: await sentencesOf(prose, settings),
  };
}

export async function* analyseInput(input: Input, settings: SentenceSettings): AsyncGenerator<AnalysedDocument> {
  const { file, format: from } = input;
  const { markup } = settings.options;
  try {
    if (from === "text") yield await analyseText(input, withOptions(settings, { markup: input.markup(markup) }));
    else if (from === "lines")
      yield await analyseText(input, withOptions(settings, optionsForLines(settings.task, markup)));
    else if (isTranscript(from)) yield await analyseTranscript(input, from, settings);
    else if (from === "jsonl" || from === "araseg" || from === "parquet") {
      yield* inOrder(
        input.records(),
        ({ source }) => source.length,
        (record) => analyseRecord(record, input, settings),
      );
    } else {
      const segmented = settings.task === "parse" && (isConll(from) || Boolean(settings.options.presegmented));
      const parts = segmented && (isConll(settings.to) || isPlain(settings.to));
      yield* inOrder(
        input.documents({ parts }),
        ({ text }) => text.length,
        async (document) => ({ ...(await analyseWords(document, segmented, settings)), file }),
      );
    }
  } catch (error) {
    throw placed(error, { file });
  }
}
