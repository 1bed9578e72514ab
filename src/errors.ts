/** Where in a user's input a fault lies. */
export interface Place {
  file?: string;
  line?: number;
}

/** A fault in what the user gave us. Its message is one line that names the place and the cause. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly reason: string;
  readonly place: Place;

  constructor(reason: string, place: Place = {}) {
    const { file, line } = place;
    const where = file === undefined ? line && `line ${line}` : line ? `${file}:${line}` : file;
    super(where ? `${where}: ${reason}` : reason);
    this.reason = reason;
    this.place = place;
  }
}

/** Inference failed through no known fault of the input or the model, as when memory runs out. */
export class InferenceError extends Error {
  override readonly name = "InferenceError";

  constructor(readonly reason: string) {
    super(`inference failed: ${reason}`);
  }
}

/** The first line of whatever a library threw. WebAssembly throws bare numbers too. */
export const firstLine = (error: unknown): string => String((error as Error)?.message ?? error).split("\n")[0];

/** An error with its place filled in, since a model does not know where its input came from. */
export function placed(error: unknown, place: Place): unknown {
  if (!(error instanceof InputError) || error.place.file !== undefined) return error;
  return new InputError(error.reason, { file: place.file, line: error.place.line ?? place.line });
}

/** Does some work, and places any error that it throws. */
export async function withPlace<Value>(place: Place, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw placed(error, place);
  }
}
