/** ONNX Runtime: the native one where it is installed, and else WebAssembly. */
import type { InferenceSession } from "onnxruntime-web";
import { loadRuntime } from "#runtime";
import { InputError } from "../text/errors.ts";
import type { Runtime } from "./runtime-web.ts";

export type Matrix = [data: Float32Array | Int32Array, columns: number];
/** Gives the outputs that are `wanted`, or else all. */
export type Graph = (inputs: Record<string, Matrix>, wanted?: string[]) => Promise<Record<string, Float32Array>>;

let runtime: ReturnType<typeof loadRuntime> | undefined;

/** Opens a session that runs on the calling thread alone: parallel work is for workers, with a session each. */
export async function openSession(
  source: Uint8Array | string,
  file: string,
  externalData: { path: string; data: string }[] = [],
): Promise<{ session: InferenceSession; Tensor: Runtime["Tensor"] }> {
  runtime ??= loadRuntime();
  const { InferenceSession, Tensor } = await runtime;
  try {
    const options = {
      intraOpNumThreads: 1,
      interOpNumThreads: 1,
      logSeverityLevel: 4,
      enableMemPattern: false,
      externalData,
    } as const;
    return { session: await InferenceSession.create(source as Uint8Array, options), Tensor };
  } catch (error) {
    throw new InputError(`damaged: ONNX Runtime cannot load it: ${(error as Error).message.split("\n")[0]}`, { file });
  }
}

export async function openGraph(...given: Parameters<typeof openSession>): Promise<Graph> {
  const { session, Tensor } = await openSession(...given);
  return async (inputs, wanted) => {
    const feeds: Record<string, InstanceType<typeof Tensor>> = {};
    for (const name in inputs) {
      const [data, columns] = inputs[name];
      feeds[name] = new Tensor(data, [data.length / columns, columns]);
    }
    const tensors = await session.run(feeds, wanted ?? session.outputNames);
    const outputs: Record<string, Float32Array> = {};
    for (const name in tensors) outputs[name] = tensors[name].data as Float32Array;
    return outputs;
  };
}
