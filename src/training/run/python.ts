import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { InputError } from "../../errors.ts";

export const SCRIPTS = fileURLToPath(new URL("../../../scripts", import.meta.url));

/** ONNX Runtime and Hugging Face's libraries report their use unless they are told not to. */
export const NO_TELEMETRY = { ORT_DISABLE_TELEMETRY: "1", HF_HUB_DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" };

/** Fails now, rather than after the corpora have been read, if Python cannot be started. */
export function checkPython(): void {
  if (spawnSync(process.env.FASILA_PYTHON ?? "uv", ["--version"]).error === undefined) return;
  throw new InputError("training needs uv (https://docs.astral.sh/uv/), or FASILA_PYTHON naming a Python with PyTorch");
}

/** A uv project under scripts/, and a group of its dependencies to install. */
interface Environment {
  project: string;
  group?: string;
}

/** Starts a script in a locked environment, or in the Python that FASILA_PYTHON names. */
function start(script: string, args: string[], { project, group }: Environment): ChildProcessWithoutNullStreams {
  const { FASILA_PYTHON } = process.env;
  const env = {
    UV_PROJECT_ENVIRONMENT: join(homedir(), ".cache", "fasila", project),
    PYTHONDONTWRITEBYTECODE: "1",
    ...process.env,
    ...NO_TELEMETRY,
  };
  if (FASILA_PYTHON) return spawn(FASILA_PYTHON, [script, ...args], { env });
  const locked = ["--quiet", "--frozen", "--no-dev", "--project", join(SCRIPTS, project)];
  return spawn("uv", ["run", ...locked, ...(group ? ["--group", group] : []), "python", script, ...args], { env });
}

interface Channels {
  input?: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;
  onLine?: (line: string) => void;
  signal?: AbortSignal;
}

/** Runs a Python script to its end. If it fails, its last line of errors is the message; FASILA_DEBUG shows them all. */
export async function runPython(
  script: string,
  args: string[],
  { input = [], onLine, signal }: Channels = {},
  environment: Environment = { project: "trainer" },
): Promise<void> {
  checkPython();
  const child = start(script, args, environment);
  const stop = (): void => void child.kill();
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-4000);
    if (process.env.FASILA_DEBUG) process.stderr.write(text);
  });
  const thrown: unknown[] = [];
  createInterface({ input: child.stdout }).on("line", (line) => {
    try {
      onLine?.(line);
    } catch (error) {
      thrown.push(error);
      stop();
    }
  });
  const feeding = pipeline(input, child.stdin).then(undefined, (error: NodeJS.ErrnoException) => error);
  const [status] = await once(child, "close");
  const fault = await feeding;
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  if (thrown.length > 0) throw thrown[0];
  // A script that stops early closes its input, and then its own message is the one that matters.
  if (fault && fault.code !== "EPIPE" && fault.code !== "ERR_STREAM_PREMATURE_CLOSE") throw fault;
  if (status !== 0) throw new InputError(`Python failed: ${errors.trim().split("\n").at(-1) || `status ${status}`}`);
}
