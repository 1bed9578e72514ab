/** Puts the stages' results together as the folder that the package ships. */
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checksumsOf } from "../../src/model/folder/checksums.ts";
import { diskFolder } from "../../src/model/folder/disk.ts";
import { ADAPTER_MAPS, folderFiles, type Manifest, readManifest } from "../../src/model/folder/manifest.ts";
import type { Calibration } from "./calibrate.ts";
import type { Context, Job } from "./stages.ts";

const readJson = (folder: string, name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));

/** Copies a model from `source`, but for the files that `others` says are elsewhere. */
async function assemble(out: string, source: string, changes: Partial<Manifest>, others: Record<string, string> = {}) {
  const manifest = { ...(await readManifest(diskFolder(source))), ...changes };
  const files = folderFiles(manifest);
  mkdirSync(out, { recursive: true });
  for (const file of files) copyFileSync(join(others[file] ?? source, file), join(out, file));
  manifest.checksums = await checksumsOf(out, files);
  writeFileSync(join(out, "model.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

export async function ship({ use }: Context): Promise<Job> {
  const [small, medium, base] = [await use("small-words"), await use("medium"), await use("base-words")];
  const [marks, maps] = [await use("base-marks"), await use("adapter-map")];
  const [cascade, topics] = [await use("cascade"), await use("topics")];
  return {
    settings: {},
    async run(out) {
      const calibration: Record<string, Calibration> = readJson(cascade, "calibration.json");
      const { embeddings } = await readManifest(diskFolder(base));
      const own = (name: string) => ({ name, ...calibration[name] });
      const earlier = readJson(maps, "earlier.json");
      await assemble(join(out, "small"), small, { ...own("small"), earlier }, { [ADAPTER_MAPS]: maps });
      await assemble(join(out, "medium"), medium, { ...own("medium"), embeddings: { ...embeddings, from: "base" } });
      await assemble(join(out, "base"), base, { ...own("base"), punctuates: true }, { "punctuator.onnx": marks });
      cpSync(topics, join(out, "topics"), { recursive: true });
      copyFileSync(join(cascade, "cascade.json"), join(out, "cascade.json"));
    },
  };
}

/** Replaces the models in `folder`, and leaves their cards. */
export function install(shipped: string, folder: string): void {
  for (const model of readdirSync(shipped, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    mkdirSync(join(folder, model.name), { recursive: true });
    for (const file of readdirSync(join(folder, model.name)))
      if (!file.endsWith(".md")) rmSync(join(folder, model.name, file));
  }
  cpSync(shipped, folder, { recursive: true });
}
