/** What the commands that run a model over files share: their arguments, the progress bar and the summary. */
import progress from "cli-progress";
import { Command } from "commander";
import type * as z from "zod";
import { fileOptions, type RunOptions } from "../corpus/options.ts";
import { checkOverwrite } from "../corpus/output/destination.ts";
import type { RunSummary } from "../corpus/run.ts";
import { InputError } from "../errors.ts";
import type { Model } from "../pipeline/model.ts";
import { addFlags, readFlags } from "./flags.ts";
import { addModelFlags, loadFromFlags } from "./model-flags.ts";

/** Writes a line in place of any progress bar, which is then drawn again below it. */
export function warn(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}fasila: ${message}\n`);
}

/** Loads the model that the flags name, once, and only if it is needed. */
export function lazyModel(flags: Parameters<typeof loadFromFlags>[0]): () => Promise<Model> {
  let loading: Promise<Model> | undefined;
  return () => (loading ??= loadFromFlags(flags));
}

export function fileCommand<Schema extends z.ZodObject>(
  name: string,
  schema: Schema,
  run: (paths: string[], options: z.output<Schema> & RunOptions) => Promise<RunSummary>,
): Command {
  const command = new Command(name)
    .argument("[inputs...]", "files or folders (default: standard input)")
    .option("-o, --output <path>", fileOptions.shape.output.description);
  return addModelFlags(addFlags(command, schema)).action(async (given: string[], flags) => {
    const paths = given.length > 0 ? given : ["-"];
    if (flags.adapter) checkOverwrite([flags.adapter], flags.output);
    const bar = new progress.SingleBar({
      format: "{bar} {value}/{total} files, {eta_formatted} left",
      etaBuffer: 100,
      linewrap: true,
    });
    let toFolder = false;
    const onProgress = (done: number, total: number): void => {
      toFolder = true;
      if (done === 0) bar.start(total, 0);
      else bar.update(done);
    };
    const { written, kept, failed } = await run(paths, {
      ...readFlags(schema, flags),
      model: lazyModel(flags),
      warn,
      onProgress,
    })
      .finally(() => bar.stop())
      .catch((error) => {
        // A read that is still waiting would keep the process alive.
        if (paths.includes("-")) process.stdin.destroy();
        throw error;
      });
    const summary = `${written} written, ${kept} already done, ${failed} failed`;
    if (failed > 0) throw new InputError(summary, { file: flags.output });
    if (toFolder && (kept > 0 || process.stderr.isTTY)) warn(`${flags.output}: ${summary}`);
  });
}
