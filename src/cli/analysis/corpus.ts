/** Many files to a folder: each whole or not at all, so that a run can be killed and started again. */
import { createRequire } from "node:module";
import progress from "cli-progress";
import pMap from "p-map";
import { InputError } from "../../errors.ts";
import { describeModel } from "../../pipeline/load.ts";
import type { Pipeline } from "../../pipeline/pipeline.ts";
import { writeResults } from "./output.ts";
import { hashOf, OutputFolder } from "./output-folder.ts";
import type { Plan } from "./plan.ts";
import type { Names } from "./sources.ts";

/** Small files would leave threads idle if they came one at a time. */
const FILES_AT_ONCE = 8;

/** All that a result depends on, beside its input. */
async function settingsOf({ model, ...plan }: Plan, modelName?: string): Promise<string> {
  const { version } = createRequire(import.meta.url)("../../../package.json");
  const { weights, spec } = await describeModel(modelName);
  return hashOf([
    version,
    { ...plan, field: plan.field ?? "text" },
    weights,
    spec.manifest,
    spec.cascade?.settings,
    (model as Pipeline).spec.adapter,
  ]);
}

/** Writes a line in place of the progress bar, which is then drawn again below it. */
function report(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}fasila: ${message}\n`);
}

/** `names` maps each file to its output within `folder`. A bad file is reported and the rest go on. */
export async function writeCorpus(
  names: Map<string, Names>,
  folder: string,
  plan: Plan,
  modelName?: string,
): Promise<void> {
  const outputs = new OutputFolder(folder, await settingsOf(plan, modelName), report);
  const bar = new progress.SingleBar({
    format: "{bar} {value}/{total} files, {eta_formatted} left",
    etaBuffer: 100,
    linewrap: true,
  });
  const counts = { written: 0, kept: 0, failed: 0 };
  const attempt = async ([file, own]: [string, Names]): Promise<void> => {
    const update = outputs.update(file, own, (output, whenWhole) => writeResults([file], output, plan, whenWhole));
    const outcome = await update.catch((error: Error) => {
      if (!(error instanceof InputError || "syscall" in error)) throw error;
      report(error.message);
      return "failed" as const;
    });
    counts[outcome]++;
    bar.increment();
  };
  bar.start(names.size, 0);
  await pMap(names, attempt, { concurrency: FILES_AT_ONCE }).finally(() => bar.stop());
  const summary = `${counts.written} written, ${counts.kept} already done, ${counts.failed} failed`;
  if (counts.failed > 0) throw new InputError(summary, { file: folder });
  if (counts.kept > 0 || process.stderr.isTTY) process.stderr.write(`fasila: ${folder}: ${summary}\n`);
}
