/** What the cache knows a model by. Its name is not enough, since a user can edit or retrain what lies under it. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describeModel } from "../pipeline/load.ts";
import { hashOf } from "./store.ts";

/** A hash of a file, or of the files directly in a folder. A name that is not on the disk stands for itself. */
export async function contentsOf(name: string): Promise<string> {
  const found = await stat(name).catch(() => undefined);
  if (found === undefined) return name;
  const names = found.isDirectory() ? (await readdir(name)).filter((own) => !own.startsWith(".")).sort() : [""];
  const hash = createHash("sha256");
  for (const path of names.map((own) => join(name, own))) {
    if ((await stat(path).catch(() => undefined))?.isFile())
      for await (const bytes of createReadStream(path)) hash.update(bytes);
  }
  return hash.digest("hex");
}

/** A model's name, and a hash of all that decides its answers: its files, its settings and the code that runs it. */
export async function identifyModel(given?: string): Promise<{ name: string; identity: string }> {
  const { version } = createRequire(import.meta.url)("../../package.json");
  const { model: name, spec } = await describeModel(given);
  const { folder, cascade } = spec;
  // The cascade's other models are bundled ones, whose manifests have the hashes of their weights.
  return {
    name,
    identity: hashOf(
      version,
      await contentsOf(folder),
      cascade?.later.map(({ manifest }) => manifest),
      cascade?.settings,
    ),
  };
}
