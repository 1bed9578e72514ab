import { Command, Option } from "commander";
import { fileName, readLines, readText, type TextOptions, writeOutput } from "../../formats/files.ts";
import { formatOfPath } from "../../formats/names.ts";
import { formatRecord, readRecords, recordText } from "../../formats/records.ts";
import { InputError } from "../../text/errors.ts";
import { type ModelSource, type TopicFinder, topicFinder } from "../../topics/methods.ts";
import { type TopicSettings, topicOptions } from "../../topics/options.ts";
import { chatExamples } from "../../topics/prompts.ts";
import { labelled, placed, readLabelled } from "../../topics/records.ts";
import { readSource } from "../../topics/sources.ts";
import { describeTopics, draftOf } from "../../topics/topics.ts";
import { checkUtterances, type Utterance } from "../../topics/utterance.ts";
import { Random } from "../../training/random.ts";
import { oneLine } from "../../tree/spacing.ts";
import { addFlags } from "../flags.ts";
import { addModelFlags, loadFromFlags } from "../model-flags.ts";
import { addMethodFlags, readTopicFlags, warn } from "../topic-flags.ts";

const INPUTS = [...topicOptions.shape.from.unwrap().options, "jsonl"] as const;
const OUTPUTS = ["text", "jsonl", "chat"] as const;

interface Flags extends TextOptions {
  from?: (typeof INPUTS)[number];
  to?: (typeof OUTPUTS)[number];
  output?: string;
  model?: string;
}

interface Job {
  flags: Flags;
  settings: TopicSettings;
  model: ModelSource;
  find: TopicFinder;
}

const inputFormat = (path: string, { from }: Flags) =>
  from ?? INPUTS.find((name) => name === formatOfPath(path)) ?? "text";

/** One utterance a line, and a blank line after each topic: what `--from lines --refine` reads as a draft. */
function* formatTopics(utterances: Utterance[], lengths: number[], text?: string): Generator<string> {
  for (const { first, length } of describeTopics({ utterances }, lengths, "utf16")) {
    const lines = utterances.slice(first, first + length).map((utterance) => {
      const said = utterance.speaker ? `${utterance.speaker}: ${utterance.text}` : utterance.text;
      return oneLine(text?.slice(utterance.start, utterance.end) ?? said);
    });
    yield `${lines.join("\n")}\n\n`;
  }
}

async function* fromRecords(path: string, { flags, settings, model, find }: Job): AsyncGenerator<string> {
  const file = fileName(path);
  for await (const record of readRecords(readLines(path, flags), file)) {
    const { value, line } = record;
    const raw = value.utterances === undefined && value.text !== undefined;
    const { utterances } = raw
      ? await readSource(model, recordText(record, file), settings)
      : { utterances: checkUtterances(value.utterances, { file, line }) };
    // Segments that a record already has are checked even when they are only to be replaced.
    const given = !raw && (settings.refine || value.segments != null) ? labelled(record, file).segments : undefined;
    const draft = settings.refine ? (given ?? draftOf(utterances, true)) : undefined;
    const segments = await placed({ file, line }, () => find(utterances, draft));
    if (flags.to === "text") yield* formatTopics(utterances, segments);
    else yield formatRecord(record, raw ? { utterances: utterances.map(({ text }) => text), segments } : { segments });
  }
}

async function* fromText(
  path: string,
  from: TopicSettings["from"],
  { flags, settings, model, find }: Job,
): AsyncGenerator<string> {
  let text = "";
  for await (const part of readText(path, flags)) text += part;
  const place = { file: fileName(path) };
  const source = await placed(place, () => readSource(model, text, { ...settings, from }));
  const lengths = await placed(place, () => find(source.utterances, draftOf(source.utterances, settings.refine)));
  const timed = from === "srt" || from === "vtt";
  const to = flags.to ?? (formatOfPath(flags.output) === "jsonl" || timed ? "jsonl" : "text");
  if (to === "text") yield* formatTopics(source.utterances, lengths, source.text);
  else for (const topic of describeTopics(source, lengths, settings.offsets)) yield `${JSON.stringify(topic)}\n`;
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
  const job = { flags, settings, model, find: await topicFinder(model, settings, { warn }) };
  for (const path of paths) {
    const from = inputFormat(path, flags);
    yield* from === "jsonl" ? fromRecords(path, job) : fromText(path, from, job);
  }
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
    .option("--refine", "only split a draft further: each record's segments, or the paragraphs of a text");
  addFlags(addMethodFlags(command), topicOptions.pick({ newlines: true, offsets: true }));
  return addModelFlags(command)
    .addHelpText("after", "\nExample:\n  fasila topics call.txt --from lines --to jsonl")
    .action((files: string[], flags: Flags) =>
      writeOutput(flags.output, (flags.to === "chat" ? chat : topics)(files.length > 0 ? files : ["-"], flags)),
    );
}
