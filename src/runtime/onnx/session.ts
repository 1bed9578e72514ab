/** ONNX Runtime: the native one where it loads, and else WebAssembly. */
import type { InferenceSession } from "onnxruntime-web";
import { loadRuntime } from "#runtime";
import { firstLine, InferenceError, InputError } from "../../errors.ts";

export type Matrix = [data: Float32Array | Int32Array, columns: number];
/** Gives the outputs that are `wanted`, or else all. */
export type Graph = (inputs: Record<string, Matrix>, wanted?: string[]) => Promise<Record<string, Float32Array>>;

/** A tensor as plain data, which can go from one thread to another. */
export interface Tensor {
  data: Float32Array | Int8Array | Int32Array | BigInt64Array;
  dims: readonly number[];
}

export interface Session {
  inputNames: readonly string[];
  outputNames: readonly string[];
  run(inputs: Record<string, Tensor>, wanted?: string[]): Promise<Record<string, Tensor>>;
}

/** The runtime has no error codes, so these are its words for a machine that has run short, */
const SHORTAGE = /bad.alloc|allocat(e|ion)\b|out of memory|too many open files|system error number (12|23|24)\b/i;
/** and for a graph that does not take the inputs or give the outputs that its model should have. */
const MISFIT = /invalid (input|output|feed|rank|dimensions)|is missing in 'feeds'|unexpected input data type/i;

let runtime: ReturnType<typeof loadRuntime> | undefined;
const sharedRuntime = (): ReturnType<typeof loadRuntime> => (runtime ??= loadRuntime());

/** What the user should know if this is not the fastest runtime that their platform has. */
export const runtimeNotice = async (): Promise<string | undefined> => (await sharedRuntime()).notice;

/** Opens a session that runs on the calling thread alone: parallel work is for workers, with a session each. */
export async function openSession(file: string, externalData: { path: string; data: string }[] = []): Promise<Session> {
  const { InferenceSession, Tensor } = await sharedRuntime();
  const options: InferenceSession.SessionOptions = {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: 4,
    enableMemPattern: false,
    externalData,
  };
  const session = await InferenceSession.create(file, options).catch((error) => {
    const cause = firstLine(error);
    if (SHORTAGE.test(cause)) throw new InferenceError(cause);
    throw new InputError(`damaged: ONNX Runtime cannot load it: ${cause}`, { file });
  });
  const { inputNames, outputNames } = session;

  async function run(inputs: Record<string, Tensor>, wanted?: string[]): Promise<Record<string, Tensor>> {
    const feeds: Record<string, InstanceType<typeof Tensor>> = {};
    for (const name in inputs) feeds[name] = new Tensor(inputs[name].data, inputs[name].dims);
    const tensors = await session.run(feeds, wanted ?? outputNames).catch((error) => {
      const cause = firstLine(error);
      throw MISFIT.test(cause) ? new InputError(`not of this model: ${cause}`, { file }) : new InferenceError(cause);
    });
    const outputs: Record<string, Tensor> = {};
    for (const name in tensors) outputs[name] = { data: tensors[name].data as Float32Array, dims: tensors[name].dims };
    return outputs;
  }
  return { inputNames, outputNames, run };
}

export async function openGraph(...given: Parameters<typeof openSession>): Promise<Graph> {
  const session = await openSession(...given);
  return async (inputs, wanted) => {
    const feeds: Record<string, Tensor> = {};
    for (const name in inputs) {
      const [data, columns] = inputs[name];
      feeds[name] = { data, dims: [data.length / columns, columns] };
    }
    const tensors = await session.run(feeds, wanted);
    const outputs: Record<string, Float32Array> = {};
    for (const name in tensors) outputs[name] = tensors[name].data as Float32Array;
    return outputs;
  };
}
