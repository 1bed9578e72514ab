import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { hasNativeRuntime, loadRuntime } from "../../../src/runtime/onnx/node.ts";

it("runs on the native runtime; if not, install again with ONNXRUNTIME_NODE_INSTALL=skip", async () => {
  expect(hasNativeRuntime()).toBe(true);
  expect((await loadRuntime()).Tensor).toBe(createRequire(import.meta.url)("onnxruntime-node").Tensor);
});

it("lets the process exit cleanly in the middle of inference", () => {
  const script = `
    const model = await (await import("./dist/index.js")).load("small", { threads: 2 });
    let count = 0;
    for await (const _ of model.streamTrees("The ferry left at dawn. ".repeat(1e5))) if (++count > 300) process.exit(7);`;
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect([status, stderr]).toEqual([7, ""]);
});

/** Runs `fasila segment` with a script loaded first into every thread, which stands in for another machine. */
function segmentAfter(script: string) {
  const folder = mkdtempSync(join(tmpdir(), "fasila-runtime-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "machine.cjs"), script);
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "machine.cjs"))}` };
  const args = ["dist/cli/main.js", "segment", "--model", "small", "--threads", "1"];
  return spawnSync(process.execPath, args, { env, input: "It is late. We should go.", encoding: "utf8" });
}

it("falls back on WebAssembly, and says why, where the native binary cannot load", () => {
  const { stdout, stderr } = segmentAfter(`process.dlopen = () => { throw new Error("no ld-linux-x86-64.so.2"); };`);
  expect(stdout).toContain("It is late.\nWe should go.\n");
  expect(stderr).toMatch(/^fasila: .*WebAssembly.*cannot load here: no ld-linux-x86-64.so.2\n$/);
});

it("asks for no new install on an Intel Mac, which has no native binary", () => {
  const { stdout, stderr } = segmentAfter(
    `Object.defineProperties(process, { platform: { value: "darwin" }, arch: { value: "x64" } });`,
  );
  expect(stdout).toContain("It is late.\nWe should go.\n");
  expect(stderr).toBe("");
});

it.each([
  ["run", "Failed to allocate memory for requested buffer of size 4096"],
  ["run", "Non-zero status code returned while running LSTM node"],
  ["loadModel", "std::bad_alloc"],
])("does not blame the model when %s fails with: %s", (method, cause) => {
  const { status, stderr } = segmentAfter(`
    const { dlopen } = process;
    process.dlopen = (module, ...rest) => {
      dlopen(module, ...rest);
      const { InferenceSession } = module.exports;
      if (InferenceSession) module.exports.InferenceSession = function () {
        return Object.defineProperty(new InferenceSession(), "${method}", { value() { throw new Error("${cause}"); } });
      };
    };`);
  expect([status, stderr]).toEqual([1, `fasila: inference failed: ${cause}\n`]);
});
