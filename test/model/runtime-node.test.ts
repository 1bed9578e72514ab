import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, it } from "vitest";
import { hasNativeRuntime, loadRuntime } from "../../src/model/runtime-node.ts";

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
