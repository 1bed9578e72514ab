import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Parts } from "./networks.ts";
import type { Runner } from "./scheduler.ts";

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

/** Runs jobs in worker threads, started as the work asks for them and replaced if they crash. */
export function threadRunner(parts: Parts, threads: number): Runner {
  const pool = new Piscina({
    filename: new URL("../../dist/pipeline/worker.js", import.meta.url).href,
    workerData: parts,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: Infinity,
    concurrentTasksPerWorker: 3,
    recordTiming: false,
    // V8 lets a heap grow fourfold between collections if its limit is high, as the default is.
    resourceLimits: { maxOldGenerationSizeMb: 768, maxYoungGenerationSizeMb: 12 },
    // The caller's own flags, such as --input-type or a loader, are not for our workers.
    execArgv: [],
  });
  // A thread that fails between jobs is just replaced.
  pool.on("error", () => {});
  return { capacity: 2 * threads, spare: 1, run: (jobs) => pool.run(jobs), close: () => pool.close() };
}
