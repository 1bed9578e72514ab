import { InputError } from "../../errors.ts";
import type { Manifest } from "./manifest.ts";

/** Whether a model's encoder is a pretrained transformer, and not a BiLSTM. */
export const isTransformer = ({ network }: Manifest): boolean => network.transformer !== undefined;

/** A transformer's matrices. Kept outside its graph, they load in two thirds of the time and with one copy less. */
export const ENCODER_WEIGHTS = "encoder.bin";

export const LEXICON = "lexicon.json";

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

/** Reads a tokenizer's file, and gives its definition to `build`. */
export async function readTokenizer<Built>(
  folder: Folder,
  build: (definition: object) => Built,
  name = "tokenizer.json",
): Promise<Built> {
  const file = folder.locate(name);
  const definition = parseJson(await folder.read(name), file);
  try {
    return build(definition as object);
  } catch (error) {
    throw new InputError(`not a tokenizer: ${(error as Error).message}`, { file });
  }
}
