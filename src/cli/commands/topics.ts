import { Command, Option } from "commander";
import { unwrap } from "../../document/unwrap.ts";
import { InputError } from "../../errors.ts";
import { readDocuments } from "../../formats/documents.ts";
import { fileName, readLines, readText, type TextOptions, writeOutput } from "../../formats/io/files.ts";
import { CORPORA, type CorpusFormat, formatOfPath, isCorpus, separatorOf } from "../../formats/names.ts";
import { formatRecord, type JsonRecord, readRecords, recordText } from "../../formats/records/records.ts";
import { INTO_FLAG, resultKey } from "../../formats/records/result-fields.ts";
import { formatRow } from "../../formats/tables/csv.ts";
import { Random } from "../../random.ts";
import { labelled, placed, readLabelled } from "../../topics/input/records.ts";
import { readSource, type Source } from "../../topics/input/sources.ts";
import { checkUtterances, type Utterance } from "../../topics/input/utterance.ts";
import { type ModelSource, type TopicFinder, topicFinder } from "../../topics/methods/finder.ts";
import { chatExamples } from "../../topics/methods/prompts.ts";
import { type TopicSettings, topicOptions } from "../../topics/options.ts";
import { describeTopics, draftOf } from "../../topics/topics.ts";
import { checkDestination } from "../destination.ts";
import { addFlags } from "../flags.ts";
import { addModelFlags, loadFromFlags } from "../model-flags.ts";
import { addMethodFlags, readTopicFlags, warn } from "../topic-flags.ts";

const INPUTS = [...topicOptions.shape.from.unwrap().options, "jsonl", ...CORPORA] as const;
const OUTPUTS = ["text", "jsonl", "csv", "chat"] as const;

interface Flags extends TextOptions {
  from?: (typeof INPUTS)[number];
  to?: (typeof OUTPUTS)[number];
  output?: string;
  into?: string;
  model?: string;
}

interface Job {
  flags: Flags;
  settings: TopicSettings;
  model: ModelSource;
  find: TopicFinder;
  /** Whether there are several files, so that each topic must name its own. */
  namesFiles: boolean;
}

const inputFormat = (path: string, { from }: Flags) =>
  from ?? INPUTS.find((name) => name === formatOfPath(path)) ?? "text";

/** One utterance a line, and a blank line after each topic: what `--from lines --refine` reads as a draft. */
function* formatTopics(utterances: Utterance[], lengths: number[], text?: string): Generator<string> {
  for (const { first, length } of describeTopics({ utterances }, lengths, "utf16")) {
    const lines = utterances.slice(first, first + length).map((utterance) => {
      const said = utterance.speaker ? `${utterance.speaker}: ${utterance.text}` : utterance.text;
      return unwrap(text?.slice(utterance.start, utterance.end) ?? said);
    });
    yield `${lines.join("\n")}\n\n`;
  }
}

const COLUMNS = ["File", "Document", "Topic", "Speaker", "Utterance"];

/** One utterance a row, with its topic's number in the document. */
function* formatRows(
  utterances: Utterance[],
  lengths: number[],
  origin: string[],
  { output }: Flags,
): Generator<string> {
  for (const [t, { first, length }] of describeTopics({ utterances }, lengths, "utf16").entries()) {
    for (const { speaker = "", text } of utterances.slice(first, first + length))
      yield formatRow([...origin, String(t + 1), speaker, unwrap(text)], separatorOf(output));
  }
}

/** Lengths that a record came with may be someone's labels, so new ones never take their place without a copy. */
function originalSegments({ value }: JsonRecord, segments: number[], { into }: Flags, refine: boolean) {
  const lost = into === undefined && !refine && value.segments != null && String(value.segments) !== String(segments);
  return lost && !("original_segments" in value) && { original_segments: value.segments };
}

async function* fromRecords(path: string, { flags, settings, model, find }: Job): AsyncGenerator<string> {
  const file = fileName(path);
  for await (const record of readRecords(readLines(path, flags), file)) {
    const { value, line } = record;
    const raw = value.utterances === undefined && value.text !== undefined;
    const key = flags.to === "text" || flags.to === "csv" ? undefined : resultKey("topics", record, file, flags.into);
    const { utterances } = raw
      ? await readSource(model, recordText(record, file), settings)
      : { utterances: checkUtterances(value.utterances, { file, line }) };
    // Segments that a record already has are checked even when they are only to be replaced.
    const replaces = key !== undefined && flags.into === undefined && value.segments != null;
    const given = !raw && (settings.refine || replaces) ? labelled(record, file).segments : undefined;
    const draft = settings.refine ? (given ?? draftOf(utterances, true)) : undefined;
    const segments = await placed({ file, line }, () => find(utterances, draft));
    if (flags.to === "csv") yield* formatRows(utterances, segments, [file, String(value.id ?? line)], flags);
    else if (key === undefined) yield* formatTopics(utterances, segments);
    else {
      yield formatRecord(record, {
        ...(raw && { utterances: utterances.map(({ text }) => text) }),
        [key]: segments,
        ...originalSegments(record, segments, flags, !raw && Boolean(settings.refine)),
      });
    }
  }
}

async function* fromSource(
  source: Source,
  { file, document, timed }: { file: string; document?: string; timed?: boolean },
  { flags, settings, find, namesFiles }: Job,
): AsyncGenerator<string> {
  const lengths = await placed({ file }, () => find(source.utterances, draftOf(source.utterances, settings.refine)));
  const to = flags.to ?? (formatOfPath(flags.output) === "jsonl" || timed ? "jsonl" : "text");
  if (to === "csv") return yield* formatRows(source.utterances, lengths, [file, document ?? ""], flags);
  if (to === "text") return yield* formatTopics(source.utterances, lengths, source.text);
  for (const topic of describeTopics(source, lengths, settings.offsets))
    yield `${JSON.stringify({ file: namesFiles ? file : undefined, document, ...topic })}\n`;
}

async function* fromText(path: string, from: TopicSettings["from"], job: Job): AsyncGenerator<string> {
  let text = "";
  for await (const part of readText(path, job.flags)) text += part;
  const file = fileName(path);
  const source = await placed({ file }, () => readSource(job.model, text, { ...job.settings, from }));
  yield* fromSource(source, { file, timed: from === "srt" || from === "vtt" }, job);
}

async function* fromCorpus(path: string, from: CorpusFormat, job: Job): AsyncGenerator<string> {
  // A file that marks no documents is one document: cutting it into runs would make up changes of topic.
  for await (const { id, text, sentences } of readDocuments(path, {
    from,
    encoding: job.flags.encoding,
    run: Infinity,
  })) {
    const source =
      sentences.length > 0
        ? { text, utterances: sentences }
        : await readSource(job.model, text, { ...job.settings, from: "text" });
    yield* fromSource(source, { file: fileName(path), document: id }, job);
  }
}

async function* chat(paths: string[], flags: Flags): AsyncGenerator<string> {
  const random = new Random(1);
  for (const path of paths) {
    if (path !== "-" && inputFormat(path, flags) !== "jsonl") {
      throw new InputError('--to chat takes JSON Lines with "utterances" and "segments"', { file: path });
    }
    for await (const document of readLabelled(path, flags)) {
      for (const example of chatExamples(document, random)) yield `${JSON.stringify(example)}\n`;
    }
  }
}

async function* topics(paths: string[], flags: Flags): AsyncGenerator<string> {
  const settings = readTopicFlags(flags);
  let loading: ReturnType<typeof loadFromFlags> | undefined;
  const model = () => (loading ??= loadFromFlags(flags));
  const job = {
    flags,
    settings,
    model,
    find: await topicFinder(model, settings, { warn }),
    namesFiles: paths.length > 1,
  };
  if (flags.to === "csv") yield formatRow(COLUMNS, separatorOf(flags.output));
  for (const path of paths) {
    const from = inputFormat(path, flags);
    if (from === "jsonl") yield* fromRecords(path, job);
    else yield* isCorpus(from) ? fromCorpus(path, from, job) : fromText(path, from, job);
  }
}

function run(files: string[], given: Flags): Promise<void> {
  const to = given.to ?? (formatOfPath(given.output) === "csv" ? "csv" : undefined);
  const from = inputFormat(files[0], given);
  const keepsInput =
    from === "jsonl" ? (to ?? "jsonl") === "jsonl" : (from === "text" || from === "lines") && (to ?? "text") === "text";
  checkDestination(files, given, { keepsInput, isTable: to === "csv" });
  return writeOutput(given.output, (to === "chat" ? chat : topics)(files, { ...given, to }));
}

export function command(): Command {
  const command = new Command("topics")
    .description("split documents and transcripts into runs of utterances on one topic")
    .argument("[files...]", "the input (default: standard input)")
    .addOption(
      new Option("--from <format>", "lines: one utterance a line (default: by its extension, else text)").choices(
        INPUTS,
      ),
    )
    .addOption(
      new Option(
        "--to <format>",
        "chat: labelled records as fine-tuning examples (default: jsonl for records and subtitles)",
      ).choices(OUTPUTS),
    )
    .option("--encoding <name>", "the input's encoding (default: UTF-8, or by its BOM)")
    .option("-o, --output <file>", "write here, and not to standard output")
    .option(...INTO_FLAG)
    .option("--refine", "only split a draft further: each record's segments, or the paragraphs of a text");
  addFlags(addMethodFlags(command), topicOptions.pick({ newlines: true, offsets: true }));
  return addModelFlags(command)
    .addHelpText("after", "\nExample:\n  fasila topics call.txt --from lines --to jsonl")
    .action((files: string[], flags: Flags) => run(files.length > 0 ? files : ["-"], flags));
}
