/** A worker thread, with an engine of its own. */
import { workerData } from "piscina";
import { diskFolder } from "../model/folder/disk.ts";
import { type Job, perform } from "../runtime/scheduler.ts";
import type { Outcome } from "../runtime/threads/outcome.ts";
import { Engine } from "./engine.ts";

const engine = Engine.open(workerData, diskFolder);
engine.catch(() => {});

export default (jobs: Job[]): Promise<Outcome[]> => perform(engine, jobs);
