/** `topics` over files. */
import * as z from "zod";
import { hashOfContents } from "../../formats/io/hash.ts";
import { CORPORA, formatOfPath, separatorOf } from "../../formats/names.ts";
import { checkOptions, isTranscript } from "../../options.ts";
import { modelOf } from "../../pipeline/model-source.ts";
import { CHAPTER_FORMATS } from "../../topics/chapters.ts";
import { topicFinder } from "../../topics/methods/finder.ts";
import { localTopicOptions, topicOptions } from "../../topics/options.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { formatOfInput, Input } from "../input.ts";
import { fileOptions, formatOption, type RunOptions, splitOptions } from "../options.ts";
import { findFiles } from "../paths.ts";
import { type RunSummary, runTask, type Task } from "../run.ts";
import { formatChatExamples, formatInputs } from "./write.ts";

const FORMATS = [...topicOptions.shape.from.unwrap().options, "jsonl", ...CORPORA] as const;
/** Outputs that do not hold all of an input of their own format. */
const LOSSY = ["csv", "vtt"];

export const topicFileOptions = fileOptions.extend({
  ...localTopicOptions.shape,
  from: formatOption(FORMATS, "lines: one utterance a line (default: by its extension, else text)"),
  to: formatOption(
    ["text", "jsonl", "csv", ...CHAPTER_FORMATS, "chat"],
    "vtt, chapters: timed chapters; chat: labelled records as fine-tuning examples (default: jsonl for records and transcripts)",
  ),
  refine: z
    .boolean()
    .default(false)
    .describe("only split a draft further: each record's segments, or the paragraphs of a text"),
});
export type TopicFileOptions = z.input<typeof topicFileOptions> & RunOptions;

/** What `fasila topics` does. */
export async function topicFiles(paths: string[], given: TopicFileOptions = {}): Promise<RunSummary> {
  const [runOptions, rest] = splitOptions(given);
  const { output, ...checked } = checkOptions(topicFileOptions, rest);
  const { from, to: named, encoding, field, into, ...options } = checked;
  const files = findFiles(paths, output);
  const byExtension = formatOfPath(files.outputFile);
  const to = named ?? (["csv", "jsonl", "vtt"] as const).find((format) => format === byExtension);
  const outputFormat = ({ format }: Input) => to ?? (format === "jsonl" || isTranscript(format) ? "jsonl" : "text");
  const task: Task = {
    open: (path) => new Input(path, from ?? formatOfInput(path, FORMATS), encoding),
    outputFormat,
    keepsInput: (input) =>
      outputFormat(input) === (input.format === "lines" ? "text" : input.format) &&
      !LOSSY.includes(outputFormat(input)),
    async start() {
      if (to === "chat")
        return {
          process: (inputs) => formatChatExamples(inputs, options),
          dependencies: async () => ["topics", checked],
        };
      const model = () => modelOf(runOptions.model);
      const settings = { ...options, from: "text" as const };
      const find = await topicFinder(model, settings, { warn: runOptions.warn, signal: runOptions.signal });
      const run = { model, settings, find, outputFormat, field, into, separator: separatorOf(files.outputFile) };
      return {
        process: (inputs) => formatInputs(inputs, run),
        async dependencies() {
          const folder = options.topicModel ?? options.encoder ?? options.sat;
          return ["topics", checked, folder && (await hashOfContents(folder)), fingerprintOf(await model())];
        },
      };
    },
  };
  return runTask(task, files, runOptions);
}
