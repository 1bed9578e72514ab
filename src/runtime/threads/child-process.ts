/**
 * Inside a caller's own Worker, a model's threads live in a child process. A Worker cannot reach the real environment,
 * which alone turns ONNX Runtime's telemetry off; and to stop it would stop our threads inside native code, which
 * aborts the whole process. The child ends when its channel closes, however the Worker has ended.
 */
import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { createBirpc } from "birpc";
import { InferenceError } from "../../errors.ts";
import type { Runner } from "../scheduler.ts";
import type { Child } from "./child.ts";
import type { Program } from "./pool.ts";
import { capacityOf } from "./pool.ts";

function start(parts: Program, threads: number, onEnd: () => void): Pick<Runner, "run" | "close"> {
  const child = fork(fileURLToPath(new URL("../../../dist/runtime/threads/child.js", import.meta.url)), {
    serialization: "advanced",
    stdio: "ignore",
    execArgv: [],
  });
  const remote = createBirpc<Child>(
    {},
    { post: (message) => child.send(message), on: (listener) => child.on("message", listener), timeout: -1 },
  );
  const ended = new Promise<string>((resolve) => {
    child.on("error", ({ message }) => resolve(message));
    child.once("exit", (status, signal) => resolve(`its process ended with ${signal ?? `status ${status}`}`));
  }).then((cause) => {
    onEnd();
    remote.$close(new InferenceError(cause));
  });
  remote.open(parts, threads).catch(() => {});

  let pending = 0;
  /** The child keeps its Worker alive only while there is something to wait for. */
  function waitFor<Value>(work: Promise<Value>): Promise<Value> {
    pending++;
    for (const handle of [child, child.channel]) handle?.ref();
    return work.finally(() => {
      if (--pending === 0) for (const handle of [child, child.channel]) handle?.unref();
    });
  }
  async function close(): Promise<void> {
    await remote.close().catch(() => {});
    if (child.connected) child.disconnect();
    await ended;
  }
  return { run: (jobs) => waitFor(remote.run(jobs)), close: () => waitFor(close()) };
}

/** Runs jobs in the threads of a child process, which is replaced if it crashes. */
export function processRunner(parts: Program, threads: number): Runner {
  let child: ReturnType<typeof start> | undefined;
  return {
    ...capacityOf(threads),
    async run(jobs) {
      child ??= start(parts, threads, () => (child = undefined));
      return child.run(jobs);
    },
    close: async () => child?.close(),
  };
}
