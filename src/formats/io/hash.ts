import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { asFileError } from "./files.ts";

/** A hash of a file, or of the files directly in a folder. A name that is not on the disk stands for itself. */
export async function hashOfContents(name: string): Promise<string> {
  const found = await stat(name).catch(() => undefined);
  if (found === undefined) return name;
  const names = found.isDirectory() ? (await readdir(name)).filter((own) => !own.startsWith(".")).sort() : [""];
  const hash = createHash("sha256");
  for (const path of names.map((own) => join(name, own))) {
    if (!(await stat(path).catch(() => undefined))?.isFile()) continue;
    try {
      for await (const bytes of createReadStream(path)) hash.update(bytes);
    } catch (error) {
      throw asFileError(error, path);
    }
  }
  return hash.digest("hex");
}
