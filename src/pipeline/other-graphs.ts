/** Graphs that are no part of a model's folder, such as a topic network. They run in that model's threads all the same. */
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Tensor } from "../runtime/onnx/session.ts";
import type { GraphFile } from "../runtime/onnx/sessions.ts";
import type { Workers } from "./engine.ts";
import type { Model } from "./model.ts";

/** Every result of `load` takes jobs, though its public type does not say so. */
export const workersOf = (model: Model): Workers => model as Model & Workers;

/** About a whole batch: a graph of unknown size gets one to itself. */
const COST = 3000;

export interface WorkerGraph {
  inputNames: readonly string[];
  outputNames: readonly string[];
  output(name: string, inputs: Record<string, Tensor>, signal?: AbortSignal): Promise<Tensor>;
}

export async function openInWorkers(workers: Workers, path: string): Promise<WorkerGraph> {
  const file: GraphFile = { path: resolve(path), modified: (await stat(path)).mtimeMs };
  return {
    ...(await workers.submit({}, 0, "describeGraph", file)),
    output: (name, inputs, signal) => workers.submit({ signal }, COST, "runGraph", file, name, inputs),
  };
}
