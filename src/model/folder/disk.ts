import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import type { Folder } from "./folder.ts";

export function diskFolder(path: string): Folder {
  return {
    locate: (file) => join(path, file),
    read: (file) =>
      readFile(join(path, file)).catch((error: NodeJS.ErrnoException) => {
        const cause = error.code === "ENOENT" || error.code === "ENOTDIR" ? `it has no ${file}` : error.message;
        throw new InputError(`not a whole model folder: ${cause}`, { file: path });
      }),
  };
}
