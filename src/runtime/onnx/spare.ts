/**
 * On Linux x64, onnxruntime-node's install script downloads CUDA libraries that we never use. If it cannot, npm removes
 * the whole package, working binaries and all. Our own install script runs before that, and keeps a spare of them.
 */
import { cpSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SPARE = fileURLToPath(new URL("../../../dist/onnxruntime-node", import.meta.url));
export const BINARIES = join("bin", "napi-v6", process.platform, process.arch);

export const installedRuntime = (): string =>
  dirname(dirname(createRequire(import.meta.url).resolve("onnxruntime-node")));

export function keepSpare(): void {
  if (process.platform !== "linux" || process.arch !== "x64") return;
  const [source, partial] = [installedRuntime(), `${SPARE}.part`];
  const filter = (path: string): boolean => !/libonnxruntime_providers_(cuda|tensorrt)/.test(path);
  for (const path of ["package.json", "dist", BINARIES])
    cpSync(join(source, path), join(partial, path), { recursive: true, filter });
  rmSync(SPARE, { recursive: true, force: true });
  renameSync(partial, SPARE);
}
