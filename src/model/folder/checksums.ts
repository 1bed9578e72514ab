/** The SHA-256 of a model's files, which its model.json lists. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../errors.ts";

async function checksumOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of createReadStream(file)) hash.update(bytes);
  return hash.digest("hex");
}

export async function checksumsOf(folder: string, files: string[]): Promise<Record<string, string>> {
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file, await checksumOf(join(folder, file))])));
}

/** Refuses the first of these files that is not what the manifest says. One that it has no checksum for passes. */
export async function verifyChecksums(folder: string, files: string[], expected: Record<string, string> = {}) {
  const listed = files.filter((file) => Object.hasOwn(expected, file));
  const found = await checksumsOf(folder, listed);
  const wrong = listed.find((file) => found[file] !== expected[file]);
  if (wrong) throw new InputError("damaged: its checksum is not the one in model.json", { file: join(folder, wrong) });
}
