/** Finds the topics of each kind of input, and writes them as text, JSON Lines, a table, chapters or chat examples. */
import { unwrap } from "../../document/unwrap.ts";
import { InputError, withPlace } from "../../errors.ts";
import { isCorpus } from "../../formats/names.ts";
import { formatRecord, type JsonRecord, recordText } from "../../formats/records/records.ts";
import { resultKey } from "../../formats/records/result-fields.ts";
import { formatRow } from "../../formats/tables/csv.ts";
import type { ModelSource } from "../../pipeline/model-source.ts";
import { Random } from "../../random.ts";
import { CHAPTER_FORMATS, type ChapterFormat, formatChapters } from "../../topics/chapters.ts";
import { labelled, utterancesOf, varietyOf } from "../../topics/input/records.ts";
import { readSource, type Source } from "../../topics/input/sources.ts";
import type { Variety } from "../../topics/input/utterance.ts";
import { keywordsOf } from "../../topics/keywords.ts";
import type { TopicFinder } from "../../topics/methods/finder.ts";
import { chatExamples } from "../../topics/methods/prompts.ts";
import type { TopicSettings } from "../../topics/options.ts";
import { byTopic } from "../../topics/segments.ts";
import { describeTopics, draftOf } from "../../topics/topics.ts";
import type { Input } from "../input.ts";

interface TopicRun {
  model: ModelSource;
  settings: TopicSettings;
  find: TopicFinder;
  outputFormat(input: Input): string;
  field?: string;
  into?: string;
  /** Between the cells of a table. */
  separator: string;
}

const COLUMNS = ["File", "Document", "Topic", "Speaker", "Utterance"];

/** One utterance a line, and a blank line after each topic: what `--from lines --refine` reads as a draft. */
function* formatLines(source: Source, lengths: number[]): Generator<string> {
  for (const utterances of byTopic(source.utterances, lengths)) {
    const lines = utterances.map(({ speaker, text, plain, start, end }) =>
      unwrap(plain ?? source.text?.slice(start, end) ?? (speaker ? `${speaker}: ${text}` : text)),
    );
    yield `${lines.join("\n")}\n\n`;
  }
}

/** One utterance a row, with its topic's number in the document. */
function* formatRows(source: Source, lengths: number[], origin: string[], separator: string): Generator<string> {
  for (const [t, utterances] of byTopic(source.utterances, lengths).entries()) {
    for (const { speaker = "", text } of utterances)
      yield formatRow([...origin, String(t + 1), speaker, unwrap(text)], separator);
  }
}

/** Lengths that a record came with may be someone's labels, so new ones never take their place without a copy. */
function originalSegments({ value }: JsonRecord, segments: number[]) {
  const differ = value.segments != null && String(value.segments) !== String(segments);
  return differ && !("original_segments" in value) && { original_segments: value.segments };
}

async function* formatRecords(input: Input, run: TopicRun): AsyncGenerator<string> {
  const { model, settings, find, field, into, separator } = run;
  const { file } = input;
  const to = run.outputFormat(input);
  for await (const record of input.records()) {
    const { value, line } = record;
    const isText = value.utterances === undefined && (field !== undefined || value.text !== undefined);
    const key = to === "jsonl" ? resultKey("topics", record, file, into) : undefined;
    const { utterances } = isText
      ? await readSource(model, recordText(record, file, field), settings)
      : { utterances: utterancesOf(record, file) };
    // Segments that a record already has are checked even when they are only to be replaced.
    const replaces = key !== undefined && into === undefined && value.segments != null;
    const given = !isText && (settings.refine || replaces) ? labelled(record, file).segments : undefined;
    const draft = settings.refine ? (given ?? draftOf(utterances, true)) : undefined;
    const segments = await withPlace({ file, line }, () => find(utterances, draft, varietyOf(record)));
    if (to === "csv") yield* formatRows({ utterances }, segments, [file, String(value.id ?? line)], separator);
    else if (key === undefined) yield* formatLines({ utterances }, segments);
    else {
      const refinesGiven = !isText && settings.refine;
      yield formatRecord(record, {
        ...(isText && { utterances: utterances.map(({ text }) => text) }),
        [key]: segments,
        [`${key}_keywords`]: keywordsOf(utterances, segments),
        ...(replaces && !refinesGiven && originalSegments(record, segments)),
      });
    }
  }
}

/** The utterances of each document of a corpus, or of a whole text. */
async function* sourcesOf(input: Input, { model, settings }: TopicRun): AsyncGenerator<Source & { id?: string }> {
  if (!isCorpus(input.format)) {
    const [text, from] = [await input.text(), input.format as TopicSettings["from"]];
    return yield await withPlace({ file: input.file }, () =>
      readSource(model, text, { ...settings, from, markup: input.markup(settings.markup) }),
    );
  }
  // A file that marks no documents is one document: cutting it into runs would make up changes of topic.
  for await (const { id, text, sentences } of input.documents({ run: Infinity }))
    yield { id, ...(sentences.length > 0 ? { text, utterances: sentences } : await readSource(model, text, settings)) };
}

async function* formatTexts(input: Input, run: TopicRun, namesFile: boolean): AsyncGenerator<string> {
  const { settings, find, separator } = run;
  const { file } = input;
  const to = run.outputFormat(input);
  for await (const { id, ...source } of sourcesOf(input, run)) {
    const lengths = await withPlace({ file }, () =>
      find(source.utterances, draftOf(source.utterances, settings.refine)),
    );
    if (to === "csv") yield* formatRows(source, lengths, [file, id ?? ""], separator);
    else if (to === "text") yield* formatLines(source, lengths);
    else {
      for (const topic of describeTopics(source, lengths, settings.offsets))
        yield `${JSON.stringify({ file: namesFile ? file : undefined, document: id, ...topic })}\n`;
    }
  }
}

/** The utterances of a transcript, or of each of its records. */
async function* recordingsOf(input: Input, run: TopicRun): AsyncGenerator<Source> {
  if (input.format !== "jsonl") return yield* sourcesOf(input, run);
  for await (const record of input.records()) yield { utterances: utterancesOf(record, input.file) };
}

/** Chapters count their times from the start of one recording, so an output holds those of only one. */
async function chaptersOf(inputs: Input[], run: TopicRun, format: ChapterFormat): Promise<string> {
  const { file } = inputs[0];
  const recordings: Source[] = [];
  for await (const source of recordingsOf(inputs[0], run)) if (recordings.push(source) > 1) break;
  if (inputs.length > 1 || recordings.length > 1)
    throw new InputError("chapters are for one recording: give each a file of its own, and -o a folder", { file });
  const [source = { utterances: [] }] = recordings;
  return withPlace({ file }, async () => {
    const lengths = await run.find(source.utterances, draftOf(source.utterances, run.settings.refine));
    return formatChapters(describeTopics(source, lengths, "utf16"), format);
  });
}

export async function* formatInputs(inputs: Input[], run: TopicRun): AsyncGenerator<string> {
  const chapters = CHAPTER_FORMATS.find((format) => format === run.outputFormat(inputs[0]));
  if (chapters) return yield await chaptersOf(inputs, run, chapters);
  if (run.outputFormat(inputs[0]) === "csv") yield formatRow(COLUMNS, run.separator);
  for (const input of inputs)
    yield* input.format === "jsonl" ? formatRecords(input, run) : formatTexts(input, run, inputs.length > 1);
}

/** Labelled records as examples for fine-tuning a language model. */
export async function* formatChatExamples(inputs: Input[], given: Variety): AsyncGenerator<string> {
  const random = new Random(1);
  for (const input of inputs) {
    if (input.path !== "-" && input.format !== "jsonl")
      throw new InputError('--to chat takes JSON Lines with "utterances" and "segments"', { file: input.file });
    for await (const record of input.records()) {
      const { genre = given.genre, dialect = given.dialect } = varietyOf(record);
      for (const example of chatExamples(labelled(record, input.file), random, { genre, dialect }))
        yield `${JSON.stringify(example)}\n`;
    }
  }
}
