/** The one pool of a model's threads, in which all its inference runs: sentences, trees, topics and chunks. */
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { SHARE_ENV, type Transferable } from "node:worker_threads";
import { Piscina } from "piscina";
import { firstLine, InferenceError } from "../../errors.ts";
import type { Parts } from "../../model/networks.ts";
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

/** Another thread starts once each has this many tasks. */
const TASKS_A_THREAD = 3;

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

/** Runs jobs in worker threads, started as the work asks for them and replaced if they crash. */
export function threadRunner(parts: Parts, threads: number): ThreadRunner {
  waitAtExit();
  const pool = new Piscina({
    filename: new URL("../../../dist/pipeline/worker.js", import.meta.url).href,
    workerData: parts,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: Infinity,
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    loadBalancer(_, started) {
      const [idlest] = started.toSorted((one, other) => one.currentUsage - other.currentUsage);
      return idlest && (idlest.currentUsage < TASKS_A_THREAD || started.length >= threads) ? idlest : null;
    },
    // With a copy of the environment, a thread could not turn ONNX Runtime's telemetry off.
    env: SHARE_ENV,
    recordTiming: false,
    // V8 lets a heap grow fourfold between collections if its limit is high, as the default is.
    resourceLimits: { maxOldGenerationSizeMb: 768, maxYoungGenerationSizeMb: 12 },
    // The caller's own flags, such as --input-type or a loader, are not for our workers.
    execArgv: [],
  });
  // A thread that fails between jobs is just replaced.
  pool.on("error", () => {});
  return {
    ...capacityOf(threads),
    run: (jobs) => pool.run(jobs).catch(crashed),
    runModule: (module, task, transferList) => pool.run(task, { filename: module.href, transferList }).catch(crashed),
    close: () => pool.close(),
  };
}
