/** `segment` and `parse` over files. */
import type * as z from "zod";
import { InputError } from "../../errors.ts";
import { formatOfOutput, READABLE, separatorOf, WRITABLE } from "../../formats/names.ts";
import { checkOptions, isTranscript, parseOptions, streamOptions, TRANSCRIPTS } from "../../options.ts";
import { modelOf } from "../../pipeline/model-source.ts";
import { subtitleOptions } from "../../subtitles/options.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { formatOfInput, Input, type InputFormat, isSubtitles } from "../input.ts";
import { FROM_DESCRIPTION, fileOptions, formatOption, type RunOptions, splitOptions } from "../options.ts";
import { findFiles } from "../paths.ts";
import { type RunSummary, runTask, type Task } from "../run.ts";
import { isConll, isPlain, needsDocuments, type SentenceSettings } from "./settings.ts";

const FORMATS = [...READABLE, ...TRANSCRIPTS] as const;

const withFormats = <const Outputs extends readonly string[]>(outputs: Outputs, usualOutput: string) =>
  fileOptions.extend({
    from: formatOption(FORMATS, FROM_DESCRIPTION),
    to: formatOption(outputs, `the output's format (default: by its extension, else ${usualOutput})`),
  });

export const segmentFileOptions = withFormats([...WRITABLE, "srt", "vtt"], "one sentence a line").extend({
  ...streamOptions.omit({ from: true }).shape,
  lineLength: subtitleOptions.shape.lineLength,
});
export const parseFileOptions = withFormats(WRITABLE, "conllu").extend(parseOptions.omit({ from: true }).shape);
export type SegmentFileOptions = z.input<typeof segmentFileOptions> & RunOptions;
export type ParseFileOptions = z.input<typeof parseFileOptions> & RunOptions;

type TaskName = SentenceSettings["task"];

/** The format that an output's extension names, or else the task's own. Transcripts need one that can hold times. */
function defaultFormat(task: TaskName, inputs: Input[], output?: string): SentenceSettings["to"] | "srt" | "vtt" {
  const named = formatOfOutput(
    output,
    inputs.map(({ path }) => path),
  );
  if (task === "parse" && isSubtitles(named))
    throw new InputError("subtitles hold no trees: fasila segment writes them", { file: output });
  if (/\.json(\.gz)?$/i.test(output ?? ""))
    throw new InputError("JSON is written as JSON Lines: name the file .jsonl, or add --to jsonl", { file: output });
  // Trees that are saved as .txt are still meant to be trees.
  if (named && !(task === "parse" && named === "text")) return named;
  return task === "parse" ? "conllu" : inputs.every(({ format }) => isTranscript(format)) ? "jsonl" : "text";
}

/** Whether the result holds all of its input: the text, the records, or a treebank but for the trees that were asked for. */
function keepsInput(task: TaskName, from: InputFormat, to: string): boolean {
  if (isPlain(from)) return isPlain(to) || to === "conllu" || to === "jsonl";
  if (isConll(from)) return task === "parse" && to === "conllu";
  return (from === "jsonl" || from === "araseg") && to === "jsonl";
}

async function run(task: TaskName, paths: string[], given: RunOptions): Promise<RunSummary> {
  const [runOptions, rest] = splitOptions(given);
  const checked = checkOptions(task === "parse" ? parseFileOptions : segmentFileOptions, rest);
  const { from, to: named, output, encoding, field, into, ...segmenting } = checked;
  const { lineLength, ...options }: SentenceSettings["options"] & { lineLength?: number } = segmenting;
  const files = findFiles(paths, output);
  const open = (path: string): Input => new Input(path, from ?? formatOfInput(path, FORMATS), encoding);
  const to = named ?? defaultFormat(task, files.paths.map(open), files.outputFile);
  if (isConll(to) && (options.lookahead || options.idle !== undefined))
    throw new InputError("--lookahead gives no trees, nor does --idle: write text or JSON Lines");
  if (lineLength && !isSubtitles(to)) throw new InputError("--line-length is for subtitles: add --to srt or --to vtt");
  if (options.punctuate && !(isSubtitles(to) || isPlain(to) || to === "jsonl" || to === "conllu"))
    throw new InputError(`${to} has no place for restored punctuation: write text, JSON Lines, CoNLL-U or subtitles`);
  // These formats show no offsets, and their writers count in UTF-16.
  if (isSubtitles(to) || needsDocuments(to) || isConll(to)) options.offsets = "utf16";

  const start: Task["start"] = async () => {
    const [model, { formatInputs }] = await Promise.all([modelOf(runOptions.model), import("./write.ts")]);
    // An empty text is enough to refuse options that do not go together.
    await (task === "parse" ? model.parse("", options) : model.stream([], options).next());
    async function* process(inputs: Input[]): AsyncGenerator<string | Uint8Array> {
      if (!isSubtitles(to))
        return yield* formatInputs(inputs, { task, model, options, to, field, into }, separatorOf(files.outputFile));
      yield* (await import("./subtitles.ts")).formatSubtitles(inputs, { model, options }, { to, lineLength });
    }
    return {
      process,
      // Stored journals hash this object, so a change to its keys or their order has finished folders done again.
      dependencies: async () => [
        { task, options, from, to, encoding, field: field ?? "text", into, lineLength },
        ...fingerprintOf(model),
      ],
    };
  };
  return runTask(
    { open, outputFormat: () => to, keepsInput: ({ format }) => keepsInput(task, format, to), start },
    files,
    runOptions,
  );
}

/** What `fasila segment` does. */
export const segmentFiles = (paths: string[], options: SegmentFileOptions = {}): Promise<RunSummary> =>
  run("segment", paths, options);

/** What `fasila parse` does. */
export const parseFiles = (paths: string[], options: ParseFileOptions = {}): Promise<RunSummary> =>
  run("parse", paths, options);
