import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { beforeExit } from "./native-calls.ts";
import type { Runtime } from "./runtime-web.ts";
import { BINARIES, installedRuntime, SPARE } from "./spare-runtime.ts";

const require = createRequire(import.meta.url);

/** The native runtime is optional: it may have been left out, and it has no binary for some platforms. */
function nativeFolder(): string | undefined {
  for (const locate of [installedRuntime, () => SPARE]) {
    try {
      const folder = locate();
      if (existsSync(join(folder, BINARIES)) && require.resolve("onnxruntime-common", { paths: [folder] }))
        return folder;
    } catch {}
  }
  return undefined;
}

export const hasNativeRuntime = (): boolean => nativeFolder() !== undefined;

let announced = false;

export function announceRuntime(): void {
  if (announced || hasNativeRuntime()) return;
  announced = true;
  process.stderr.write(
    "fasila: using the slower WebAssembly runtime; for the native one, install again with ONNXRUNTIME_NODE_INSTALL=skip\n",
  );
}

async function nativeRuntime(folder: string): Promise<Runtime> {
  const { InferenceSession, Tensor }: Runtime = await beforeExit(() => require(folder));
  // It finds external data beside the graph by itself.
  const create = async (
    source: string,
    { externalData: _, ...options }: { externalData?: unknown },
  ): Promise<unknown> => {
    const session = await beforeExit(() => InferenceSession.create(source, options));
    const run = session.run.bind(session);
    return Object.assign(session, { run: (...given: Parameters<typeof run>) => beforeExit(() => run(...given)) });
  };
  return { Tensor, InferenceSession: { create } as typeof InferenceSession };
}

export async function loadRuntime(): Promise<Runtime> {
  const folder = nativeFolder();
  if (folder !== undefined) return nativeRuntime(folder);
  const { env, InferenceSession, Tensor } = await import("onnxruntime-web");
  env.wasm.numThreads = 1;
  const create = async (source: string | Uint8Array, options: object): Promise<unknown> =>
    InferenceSession.create(typeof source === "string" ? await readFile(source) : source, options);
  return { Tensor, InferenceSession: { create } as typeof InferenceSession };
}
