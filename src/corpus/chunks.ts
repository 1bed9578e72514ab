/** `chunk` over files. */
import * as z from "zod";
import { findChunks, measureOf } from "../chunks/chunk.ts";
import { type ChunkOptions, chunkOptions } from "../chunks/options.ts";
import type { Chunk } from "../chunks/pack.ts";
import { unwrap } from "../document/unwrap.ts";
import { withPlace } from "../errors.ts";
import { hashOfContents } from "../formats/io/hash.ts";
import { CORPORA, isCorpus } from "../formats/names.ts";
import { formatRecord, recordText } from "../formats/records/records.ts";
import { resultKey } from "../formats/records/result-fields.ts";
import { checkOptions, isTranscript, TRANSCRIPTS } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { modelOf } from "../pipeline/model-source.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { formatOfInput, Input } from "./input.ts";
import { FROM_DESCRIPTION, fileOptions, formatOption, type RunOptions, splitOptions } from "./options.ts";
import { findFiles } from "./paths.ts";
import { type RunSummary, runTask, type Task } from "./run.ts";

const FORMATS = ["text", "markdown", "jsonl", ...TRANSCRIPTS, ...CORPORA] as const;
/** A table that is indexed for retrieval may have any columns, so it is BAREC's only if the user says so. */
const BY_EXTENSION = FORMATS.filter((format) => format !== "csv");

export const chunkFileOptions = fileOptions.extend({
  from: formatOption(FORMATS, FROM_DESCRIPTION),
  to: formatOption(["jsonl", "text"], "text: one chunk a line (default: jsonl)"),
  tokenizer: z.string().optional().meta({
    title: "name",
    description: "count this tokenizer's tokens: a tokenizer.json, a folder or a Hugging Face repository",
  }),
  ...chunkOptions.omit({ from: true }).shape,
});
export type ChunkFileOptions = z.input<typeof chunkFileOptions> & RunOptions;

interface ChunkRun {
  model: Model;
  options: ChunkOptions;
  to: "jsonl" | "text";
  field?: string;
  into?: string;
}

const asLine = ({ text, plain = text }: Chunk): string => (plain === "" ? "" : `${unwrap(plain)}\n`);

async function* formatRecords(input: Input, { model, options, to, field, into }: ChunkRun): AsyncGenerator<string> {
  for await (const record of input.records()) {
    const chunks = await findChunks(model, recordText(record, input.file, field), options);
    if (to === "text") yield chunks.map(asLine).join("");
    else yield formatRecord(record, { [resultKey("chunk", record, input.file, into)]: chunks });
  }
}

async function* formatTexts(
  input: Input,
  { model, options, to }: ChunkRun,
  namesFile: boolean,
): AsyncGenerator<string> {
  const [markup, from] = [input.markup(options.markup), isTranscript(input.format) ? input.format : undefined];
  const texts = isCorpus(input.format)
    ? input.documents({ run: Infinity })
    : [{ id: undefined, text: await input.text() }];
  for await (const { id, text } of texts) {
    const origin = { file: namesFile ? input.file : undefined, document: id };
    for (const chunk of await withPlace({ file: input.file }, () =>
      findChunks(model, text, { ...options, markup, from }),
    ))
      yield to === "text" ? asLine(chunk) : `${JSON.stringify({ ...origin, ...chunk })}\n`;
  }
}

async function* formatInputs(inputs: Input[], run: ChunkRun): AsyncGenerator<string> {
  for (const input of inputs) {
    const hasRecords = input.format === "jsonl" || input.format === "parquet";
    yield* hasRecords ? formatRecords(input, run) : formatTexts(input, run, inputs.length > 1);
  }
}

/** What `fasila chunk` does. */
export async function chunkFiles(paths: string[], given: ChunkFileOptions = {}): Promise<RunSummary> {
  const [runOptions, rest] = splitOptions(given);
  const { output, ...settings } = checkOptions(chunkFileOptions, rest);
  const { from, to = "jsonl", encoding, field, into, tokenizer, ...options } = settings;
  const task: Task = {
    open: (path) => new Input(path, from ?? formatOfInput(path, BY_EXTENSION), encoding),
    outputFormat: () => to,
    keepsInput: ({ format }) => format === "jsonl" && to === "jsonl",
    alsoReads: [tokenizer],
    async start() {
      const length = await measureOf({ tokenizer, offsets: options.offsets });
      const model = await modelOf(runOptions.model);
      return {
        process: (inputs) => formatInputs(inputs, { model, options: { ...options, length }, to, field, into }),
        dependencies: async () => [
          "chunk",
          settings,
          tokenizer && (await hashOfContents(tokenizer)),
          fingerprintOf(model),
        ],
      };
    },
  };
  return runTask(task, findFiles(paths, output), runOptions);
}
