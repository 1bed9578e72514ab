/** A worker thread, with an engine of its own. */
import { workerData } from "piscina";
import { diskFolder } from "../model/disk.ts";
import { Engine } from "./engine.ts";
import type { Outcome } from "./outcome.ts";
import { type Job, perform } from "./scheduler.ts";

const engine = Engine.open(workerData, diskFolder);
engine.catch(() => {});

export default (jobs: Job[]): Promise<Outcome[]> => perform(engine, jobs);
