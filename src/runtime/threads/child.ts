/** The program that child-process.ts starts. */
import { createBirpc } from "birpc";
import type { Job, Runner } from "../scheduler.ts";
import type { Program } from "./pool.ts";
import { threadRunner } from "./pool.ts";

let runner: Runner;

const child = {
  open(parts: Program, threads: number): void {
    runner = threadRunner(parts, threads);
  },
  run: (jobs: Job[]) => runner.run(jobs),
  close: () => runner.close(),
};

export type Child = typeof child;

createBirpc(child, { post: (message) => process.send?.(message), on: (listener) => process.on("message", listener) });
process.on("disconnect", () => process.exit());
// These reach a whole group of processes, and the parent may want to finish its work first.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
