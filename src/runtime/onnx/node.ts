import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { firstLine } from "../../errors.ts";
import { beforeExit } from "./native-calls.ts";
import { BINARIES, installedRuntime, SPARE } from "./spare.ts";
import type { Runtime } from "./web.ts";

const require = createRequire(import.meta.url);

/** The platforms that onnxruntime-node has a binary for. Elsewhere, as on Intel Macs, WebAssembly is all there is. */
const NATIVE_PLATFORMS = ["linux x64", "linux arm64", "darwin arm64", "win32 x64", "win32 arm64"];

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

async function nativeRuntime(folder: string): Promise<Runtime> {
  // Only the process's real environment turns the runtime's telemetry off. Our threads share it: see threads/pool.ts.
  if (process.env.ORT_DISABLE_TELEMETRY !== "1") process.env.ORT_DISABLE_TELEMETRY = "1";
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

async function webAssemblyRuntime(remedy?: string): Promise<Runtime> {
  const { env, InferenceSession, Tensor } = await import("onnxruntime-web");
  env.wasm.numThreads = 1;
  const create = async (source: string, options: object): Promise<unknown> =>
    InferenceSession.create(await readFile(source), options);
  const notice = remedy && `using the slower WebAssembly runtime; ${remedy}`;
  return { Tensor, InferenceSession: { create } as typeof InferenceSession, notice };
}

export async function loadRuntime(): Promise<Runtime> {
  const folder = nativeFolder();
  if (folder !== undefined) {
    // Its binary needs glibc, which Alpine lacks, and on Windows the Visual C++ runtime.
    return nativeRuntime(folder).catch((error) =>
      webAssemblyRuntime(`the native one cannot load here: ${firstLine(error)}`),
    );
  }
  if (!NATIVE_PLATFORMS.includes(`${process.platform} ${process.arch}`)) return webAssemblyRuntime();
  return webAssemblyRuntime("for the native one, install again with ONNXRUNTIME_NODE_INSTALL=skip");
}
