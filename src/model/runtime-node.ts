import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { beforeExit } from "./native-calls.ts";
import type { Runtime } from "./runtime-web.ts";

const require = createRequire(import.meta.url);

/** The native runtime is optional: its install script may fail, and it has no binary for some platforms. */
export function hasNativeRuntime(): boolean {
  try {
    const folder = dirname(dirname(require.resolve("onnxruntime-node")));
    return existsSync(join(folder, "bin", "napi-v6", process.platform, process.arch));
  } catch {
    return false;
  }
}

let announced = false;

export function announceRuntime(): void {
  if (announced || hasNativeRuntime()) return;
  announced = true;
  process.stderr.write(
    "fasila: using the slower WebAssembly runtime; for the native one, install again with ONNXRUNTIME_NODE_INSTALL=skip\n",
  );
}

async function nativeRuntime(): Promise<Runtime> {
  const { InferenceSession, Tensor }: Runtime = await beforeExit(() => require("onnxruntime-node"));
  const create = async (source: string, options: object): Promise<unknown> => {
    const session = await beforeExit(() => InferenceSession.create(source, options));
    const run = session.run.bind(session);
    return Object.assign(session, { run: (...given: Parameters<typeof run>) => beforeExit(() => run(...given)) });
  };
  return { Tensor, InferenceSession: { create } as typeof InferenceSession };
}

export async function loadRuntime(): Promise<Runtime> {
  if (hasNativeRuntime()) return nativeRuntime();
  const { env, InferenceSession, Tensor } = await import("onnxruntime-web");
  env.wasm.numThreads = 1;
  const create = async (source: string | Uint8Array, options: object): Promise<unknown> =>
    InferenceSession.create(typeof source === "string" ? await readFile(source) : source, options);
  return { Tensor, InferenceSession: { create } as typeof InferenceSession };
}
