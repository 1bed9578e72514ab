/** The SHA-256 of a model's files, which its model.json lists. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { folderFiles, type Manifest } from "./manifest.ts";

async function checksumOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of createReadStream(file)) hash.update(bytes);
  return hash.digest("hex");
}

export async function checksumsOf(folder: string, files: string[]): Promise<Record<string, string>> {
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file, await checksumOf(join(folder, file))])));
}

/** Refuses the first file that is not what the manifest says. One that it has no checksum for passes. */
export async function verifyChecksums(folder: string, manifest: Manifest): Promise<void> {
  const { checksums = {} } = manifest;
  const listed = folderFiles(manifest).filter((file) => file in checksums);
  const found = await checksumsOf(folder, listed);
  const wrong = listed.find((file) => found[file] !== checksums[file]);
  if (wrong) throw new InputError("damaged: its checksum is not the one in model.json", { file: join(folder, wrong) });
}
