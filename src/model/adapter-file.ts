import { InputError } from "../text/errors.ts";
import { type Adapter, adapterSchema } from "./adapter.ts";
import { parseStored } from "./manifest.ts";

/** Reads an adapter, which must have been made for the model with this name and hash of weights. */
export function readAdapter(bytes: Uint8Array, file: string, model: string, weights: string): Adapter {
  const adapter = parseStored(adapterSchema, bytes, file);
  if (adapter.weights === weights) return adapter;
  const fitted = `${adapter.model} (${adapter.weights})`;
  throw new InputError(`this adapter was made for the model ${fitted}, not for ${model} (${weights})`, { file });
}
