import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { verifyChecksums } from "../../../src/model/folder/checksums.ts";
import { diskFolder } from "../../../src/model/folder/disk.ts";
import { folderFiles, readManifest } from "../../../src/model/folder/manifest.ts";

test.each(["small", "medium", "base"])("every file of %s is the one that its manifest lists", async (name) => {
  const folder = join("parser-models", name);
  const manifest = await readManifest(diskFolder(folder));
  expect(Object.keys(manifest.checksums)).toEqual(folderFiles(manifest));
  await verifyChecksums(folder, manifest);
});

test("a changed file is named", async () => {
  const folder = mkdtempSync(join(tmpdir(), "fasila-model-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync("parser-models/small", folder, { recursive: true });
  appendFileSync(join(folder, "parser.onnx"), "\0");
  const manifest = await readManifest(diskFolder(folder));
  await expect(verifyChecksums(folder, manifest)).rejects.toThrow(/parser.onnx: damaged: its checksum/);
});
