/** What a run records in its output folder, so that only the same run goes on from it. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { fileName, readBytes } from "../../formats/io/files.ts";
import type { Plan } from "../options.ts";

/** A hash of all the files that a run reads. */
export async function hashData({ train, dev }: Plan): Promise<string> {
  const hash = createHash("sha256");
  for (const { file } of [...train, ...dev]) {
    if (file === "-" || (await stat(file).catch(() => undefined))?.isFIFO())
      throw new InputError("training reads its data more than once, so save it as a file", { file: fileName(file) });
    for await (const bytes of readBytes(file)) hash.update(bytes);
  }
  return hash.digest("hex");
}

/** Claims the output folder, and returns the step to go on from: Infinity if this very run has finished. */
export async function claim(plan: Plan, data: string): Promise<number> {
  const checkpoint = join(plan.out, "checkpoint");
  const record = join(checkpoint, "plan.json");
  const dataRecord = join(checkpoint, "data.sha256");
  const wanted = JSON.stringify({ ...plan, threads: undefined, feeders: undefined, checkpointSeconds: undefined });
  const names = existsSync(checkpoint) ? await readdir(checkpoint) : [];
  const saved = names.flatMap((name) => /^state-(\d+)\.pt$/.exec(name)?.[1] ?? []).map(Number);
  if (names.includes("plan.json") && (await readFile(record, "utf8")) === wanted) {
    const step = names.includes("finished") ? Infinity : Math.max(0, ...saved);
    if (step > 0 && existsSync(dataRecord) && (await readFile(dataRecord, "utf8")) !== data)
      throw new InputError("it holds a run whose files have changed since; name an empty folder", { file: plan.out });
    if (step > 0) return step;
  }
  const ours = names.includes("plan.json") && !names.includes("finished") && saved.length === 0;
  if (!ours && existsSync(plan.out) && (await readdir(plan.out)).length > 0) {
    throw new InputError("it holds other files or a run with other options; name an empty folder", { file: plan.out });
  }
  await mkdir(checkpoint, { recursive: true });
  await writeFile(dataRecord, data);
  await writeFile(record, wanted);
  return 0;
}
