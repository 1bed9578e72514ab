import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { load } from "../../src/index.ts";

function copyOfSmall() {
  const folder = mkdtempSync(join(tmpdir(), "fasila-model-"));
  cpSync("parser-models/small", folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a model loads from a folder", async () => {
  const model = await load(copyOfSmall());
  expect(await model.segment("It is late. We should go.")).toHaveLength(2);
  await model.close();
});

test.each(["model.json", "tokenizer.json", "embeddings.bin", "encoder.onnx"])(
  "a truncated %s is named in one line",
  async (file) => {
    const folder = copyOfSmall();
    writeFileSync(join(folder, file), readFileSync(join(folder, file)).subarray(0, 500));
    await expect(load(folder)).rejects.toThrow(new RegExp(`^[^\\n]*${file}: damaged[^\\n]*$`));
  },
);

test("a folder of a later format is refused as such", async () => {
  const file = join(copyOfSmall(), "model.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), format: 99 }));
  await expect(load(join(file, ".."))).rejects.toThrow(/format is not one that this version/);
});
