/**
 * `process.exit()` stops worker threads wherever they are, and onnxruntime-node aborts the process if one is inside it.
 * So threads count their native calls in shared memory, and the exit waits for those that have begun.
 */
import { getEnvironmentData, isMainThread, setEnvironmentData } from "node:worker_threads";

const KEY = "fasila native calls";
const [RUNNING, EXITING] = [0, 1];
/** A thread that has crashed never ends its call. */
const LONGEST_WAIT_MS = 5000;

const state = (getEnvironmentData(KEY) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(8));
setEnvironmentData(KEY, state);

function finishCalls(): void {
  Atomics.store(state, EXITING, 1);
  for (let waited = 0; waited < LONGEST_WAIT_MS && Atomics.load(state, RUNNING) > 0; waited += 5)
    Atomics.wait(state, EXITING, 1, 5);
}

/** For the main thread, before it starts any that make native calls. */
export function waitAtExit(): void {
  process.off("exit", finishCalls).once("exit", finishCalls);
}

/** Makes a call that an exit waits for. Once the process is exiting, the call is never made. */
export async function beforeExit<Result>(call: () => Result | Promise<Result>): Promise<Result> {
  if (isMainThread) return call();
  Atomics.add(state, RUNNING, 1);
  try {
    if (Atomics.load(state, EXITING) === 0) return await call();
  } finally {
    Atomics.sub(state, RUNNING, 1);
  }
  return new Promise(() => {});
}
