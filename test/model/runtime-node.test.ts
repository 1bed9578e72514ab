import { expect, it } from "vitest";
import { hasNativeRuntime, loadRuntime } from "../../src/model/runtime-node.ts";

it("runs on the native runtime; if not, install again with ONNXRUNTIME_NODE_INSTALL=skip", async () => {
  expect(hasNativeRuntime()).toBe(true);
  expect((await loadRuntime()).InferenceSession).toBe((await import("onnxruntime-node")).InferenceSession);
});
