/** Runs a task over files: all into one output, or each into its own in a folder, so that a killed run can resume. */
import pMap from "p-map";
import { InputError } from "../errors.ts";
import { writeOutput } from "../formats/io/files.ts";
import { isTable } from "../formats/names.ts";
import type { Input } from "./input.ts";
import type { RunOptions } from "./options.ts";
import { checkDestination } from "./output/destination.ts";
import { type FileSet, outputNames } from "./paths.ts";

/** What `segment`, `parse`, `topics` and `chunk` each supply. */
export interface Task {
  open(path: string): Input;
  outputFormat(input: Input): string;
  /** Whether the output holds all that the input did, and so may replace it. */
  keepsInput(input: Input): boolean;
  /** Files that are read beside the inputs, and so must not be the output. */
  alsoReads?: (string | undefined)[];
  /** Loads what the work needs, and refuses bad options once, so that no file is blamed for them. */
  start(): Promise<Processor>;
}

export interface Processor {
  /** The contents of one output for these inputs. */
  process(inputs: Input[]): AsyncIterable<string | Uint8Array>;
  /** All that a result depends on, beside its input and fasila's version. A file is done again when this changes. */
  dependencies(): Promise<unknown[]>;
}

/** How many outputs were written, were already up to date, and failed. */
export interface RunSummary {
  written: number;
  kept: number;
  failed: number;
}

/** Small files would leave threads idle if they came one at a time. */
const FILES_AT_ONCE = 8;

async function* abortable<Piece>(pieces: AsyncIterable<Piece>, signal?: AbortSignal): AsyncGenerator<Piece> {
  signal?.throwIfAborted();
  for await (const piece of pieces) {
    signal?.throwIfAborted();
    yield piece;
  }
}

/** A bad file is reported, and the rest go on. */
async function runToFolder(task: Task, files: FileSet, folder: string, options: RunOptions): Promise<RunSummary> {
  const { signal, warn = console.warn, onProgress } = options;
  const names = outputNames(files, (path) => task.outputFormat(task.open(path)));
  const [processor, { OutputFolder }] = await Promise.all([task.start(), import("./output/folder.ts")]);
  const outputs = new OutputFolder(folder, await processor.dependencies(), warn);
  const summary = { written: 0, kept: 0, failed: 0 };
  let done = 0;
  onProgress?.(done, names.size);
  await pMap(
    names,
    async ([path, candidates]) => {
      try {
        const state = await outputs.update(path, candidates, abortable(processor.process([task.open(path)]), signal));
        summary[state]++;
      } catch (error) {
        if (!(error instanceof InputError || "syscall" in Object(error))) throw error;
        warn((error as Error).message);
        summary.failed++;
      }
      onProgress?.(++done, names.size);
    },
    { concurrency: FILES_AT_ONCE, signal },
  );
  return summary;
}

export async function runTask(task: Task, files: FileSet, options: RunOptions): Promise<RunSummary> {
  if (files.outputFolder !== undefined) return runToFolder(task, files, files.outputFolder, options);
  const inputs = files.paths.map((path) => task.open(path));
  checkDestination(files.paths, files.outputFile, {
    keepsInput: task.keepsInput(inputs[0]),
    isTable: isTable(task.outputFormat(inputs[0])),
    alsoReads: task.alsoReads,
  });
  const processor = await task.start();
  await writeOutput(files.outputFile, abortable(processor.process(inputs), options.signal));
  return { written: 1, kept: 0, failed: 0 };
}
