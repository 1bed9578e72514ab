import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { load } from "../../../src/index.ts";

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

test("a graph in another's place is named as not of this model", async () => {
  const folder = copyOfSmall();
  cpSync(join(folder, "labeler.onnx"), join(folder, "encoder.onnx"));
  await expect(load(folder)).rejects.toThrow(/encoder.onnx: not of this model/);
});

test("a folder of a later format is refused as such", async () => {
  const file = join(copyOfSmall(), "model.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), format: 99 }));
  await expect(load(join(file, ".."))).rejects.toThrow(/format is not one that this version/);
});

test("a graph that could not be opened is tried again by the next call", async () => {
  const file = join(copyOfSmall(), "parser.onnx");
  rmSync(file);
  const model = await load(join(file, ".."), { threads: 1 });
  await expect(model.parse("It is late.")).rejects.toThrow(/parser.onnx/);
  cpSync("parser-models/small/parser.onnx", file);
  expect((await model.parse("It is late.")).sentences).toHaveLength(1);
  await model.close();
});

test("a repository is fetched once, and then loads offline", async () => {
  const home = copyOfSmall();
  const server = createServer(({ url = "" }, response) => response.end(readFileSync(join(home, basename(url)))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  onTestFinished(() => void vi.unstubAllEnvs());
  await (await load("owner/name")).close();
  server.close().closeAllConnections();
  const model = await load("owner/name");
  expect(await model.segment("It is late. We should go.")).toHaveLength(2);
  await model.close();
});
