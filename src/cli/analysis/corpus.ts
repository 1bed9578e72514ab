/** Many files to a folder: each whole or not at all, so that a run can be killed and started again. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import progress from "cli-progress";
import pMap from "p-map";
import { describeModel } from "../../load.ts";
import type { Pipeline } from "../../pipeline/pipeline.ts";
import { InputError } from "../../text/errors.ts";
import { Journal } from "./journal.ts";
import { writeResults } from "./output.ts";
import type { Plan } from "./plan.ts";

/** Small files would leave threads idle if they came one at a time. */
const FILES_AT_ONCE = 8;

const hashOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

/** All that a result depends on, beside its input. */
async function settingsOf({ model, ...plan }: Plan, modelName?: string): Promise<string> {
  const { version } = createRequire(import.meta.url)("../../../package.json");
  const { weights, parts } = await describeModel(modelName);
  return hashOf([version, plan, weights, parts.manifest, parts.careful?.cascade, (model as Pipeline).parts.adapter]);
}

/** Removes what a run that was killed outright had half written. */
function removeDrafts(folder: string, { stamps }: Journal): void {
  const unfinished = [...stamps].flatMap(([name, stamp]) => (stamp ? [] : dirname(join(folder, name))));
  for (const place of new Set(unfinished)) {
    for (const name of existsSync(place) ? readdirSync(place) : [])
      if (/^\.fasila-[\da-f-]{36}\.tmp$/.test(name)) rmSync(join(place, name));
  }
}

/** `names` maps each file to its output within `folder`. A bad file is reported and the rest go on. */
export async function writeCorpus(
  names: Map<string, string>,
  folder: string,
  plan: Plan,
  modelName?: string,
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const journal = new Journal(folder);
  removeDrafts(folder, journal);
  const settings = await settingsOf(plan, modelName);

  async function write(file: string, name: string): Promise<"written" | "kept"> {
    const output = join(folder, name);
    const found = statSync(file, { throwIfNoEntry: false });
    const stamp = hashOf([settings, resolve(file), found?.size, found?.mtimeMs]);
    if (existsSync(output)) {
      if (journal.stamps.get(name) === stamp) return "kept";
      if (!journal.stamps.has(name))
        throw new InputError(`${output} exists, and is not from an earlier run: move it away first`, { file });
    }
    mkdirSync(dirname(output), { recursive: true });
    journal.note(name);
    await writeResults([file], output, plan);
    journal.note(name, stamp);
    return "written";
  }

  const bar = new progress.SingleBar({
    format: "{bar} {value}/{total} files, {eta_formatted} left",
    etaBuffer: 100,
    linewrap: true,
  });
  const counts = { written: 0, kept: 0, failed: 0 };
  const attempt = async ([file, name]: [string, string]): Promise<void> => {
    const outcome = await write(file, name).catch((error: Error) => {
      if (!(error instanceof InputError || "syscall" in error)) throw error;
      process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}fasila: ${error.message}\n`);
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
