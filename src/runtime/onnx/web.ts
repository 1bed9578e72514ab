export type Runtime = Pick<typeof import("onnxruntime-web"), "InferenceSession" | "Tensor"> & { notice?: string };

export async function loadRuntime(): Promise<Runtime> {
  const runtime = await import("onnxruntime-web/wasm");
  runtime.env.wasm.numThreads = 1;
  return runtime;
}
