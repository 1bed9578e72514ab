import { InputError } from "../../errors.ts";

/** A pretrained encoder's matrices. Kept outside its graph, they load in two thirds of the time and with one copy less. */
export const ENCODER_WEIGHTS = "encoder.bin";

/** Where a model's files are: on disk, or behind URLs. */
export interface Folder {
  /** A file's path or URL. */
  locate(file: string): string;
  read(file: string): Promise<Uint8Array>;
}

export function parseJson(bytes: Uint8Array, file: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError("damaged: it is not valid JSON", { file });
  }
}
