/** Pools of worker threads. A model has one, in which all its inference runs: sentences, trees, topics and chunks. */
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { type ResourceLimits, SHARE_ENV, type Transferable } from "node:worker_threads";
import { Piscina } from "piscina";
import { firstLine, InferenceError } from "../../errors.ts";
import { waitAtExit } from "../onnx/native-calls.ts";
import type { Runner } from "../scheduler.ts";

/** Each thread holds the weights, so more are used only when they are asked for. */
const MOST_BY_DEFAULT = 8;

/** A container's quota of cores, which Node 20 does not count. */
function quota(): number {
  const files = [
    ["/sys/fs/cgroup/cpu.max"],
    ["/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "/sys/fs/cgroup/cpu/cpu.cfs_period_us"],
  ];
  const found = files.find((group) => group.every((file) => existsSync(file))) ?? [];
  const [time, period] = found.flatMap((file) => readFileSync(file, "utf8").trim().split(" ")).map(Number);
  return time > 0 ? Math.ceil(time / period) : Infinity;
}

export const defaultThreads = (): number => Math.min(availableParallelism(), quota(), MOST_BY_DEFAULT);

const BATCHES_A_THREAD = 3;
/** V8 lets a heap grow fourfold between collections if its limit is high, as the default is. */
const SMALL_HEAP = { maxOldGenerationSizeMb: 768, maxYoungGenerationSizeMb: 12 };

export const capacityOf = (threads: number): Pick<Runner, "capacity" | "spare"> => ({
  capacity: 2 * threads,
  spare: 1,
});

export interface ThreadRunner extends Runner {
  /** Calls a module's default export in one of the threads. It may wait for jobs, as it takes no room from them. */
  runModule<Result>(module: URL, task: unknown, transferList: Transferable[]): Promise<Result>;
}

function crashed(error: unknown): never {
  throw new InferenceError(firstLine(error));
}

/** What each thread of a pool runs: the URL of a built module whose default export does a task, and its `workerData`. */
export interface Program {
  module: string;
  data?: unknown;
}

/** Starts threads as the work asks for them, and replaces those that crash. */
export function startPool(
  program: Program,
  threads: number,
  resourceLimits: ResourceLimits,
  tasksAThread = 1,
): Piscina {
  const pool = new Piscina({
    filename: program.module,
    workerData: program.data,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: Infinity,
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    // Another thread starts once each has its share of tasks.
    loadBalancer(_, started) {
      const [idlest] = started.toSorted((one, other) => one.currentUsage - other.currentUsage);
      return idlest && (idlest.currentUsage < tasksAThread || started.length >= threads) ? idlest : null;
    },
    // With a copy of the environment, a thread could not turn ONNX Runtime's telemetry off.
    env: SHARE_ENV,
    recordTiming: false,
    resourceLimits,
    // The caller's own flags, such as --input-type or a loader, are not for our workers.
    execArgv: [],
  });
  // A thread that fails between tasks is just replaced.
  return pool.on("error", () => {});
}

/** Runs batches of jobs in a pool. */
export function threadRunner(program: Program, threads: number): ThreadRunner {
  waitAtExit();
  const pool = startPool(program, threads, SMALL_HEAP, BATCHES_A_THREAD);
  // A thread cannot be interrupted, so only one that takes no long work answers at once.
  let reserved: Piscina | undefined;
  return {
    ...capacityOf(threads),
    run: (jobs, urgent) => ((urgent && reserved) || pool).run(jobs).catch(crashed),
    reserve() {
      reserved ??= startPool(program, 1, SMALL_HEAP);
    },
    runModule: (module, task, transferList) => pool.run(task, { filename: module.href, transferList }).catch(crashed),
    close: async () => void (await Promise.all([pool.close(), reserved?.close()])),
  };
}
