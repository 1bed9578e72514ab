import pMap from "p-map";
import type { ModelSpec } from "../model/networks.ts";
import type { Call } from "../runtime/scheduler.ts";
import type { Workers } from "./engine.ts";

const TEXTS_A_JOB = 500;

/** One vector a text, by the workers' own model or by an `other`. */
export async function vectorsOf(
  workers: Workers,
  texts: string[],
  signal?: AbortSignal,
  other?: ModelSpec,
): Promise<Float32Array[]> {
  const call: Call = { signal };
  const jobs = Array.from({ length: Math.ceil(texts.length / TEXTS_A_JOB) }, (_, j) =>
    texts.slice(j * TEXTS_A_JOB, (j + 1) * TEXTS_A_JOB),
  );
  const submit = (some: string[]) => workers.submit(call, 8 * some.length, "vectors", some, other);
  return (await pMap(jobs, submit, { concurrency: 16, signal })).flat();
}
