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

/** An error with its place filled in, since a model does not know where its input came from. */
export function placed(error: unknown, place: Place): unknown {
  if (!(error instanceof InputError) || error.place.file !== undefined) return error;
  return new InputError(error.reason, { file: place.file, line: error.place.line ?? place.line });
}
