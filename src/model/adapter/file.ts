import * as z from "zod";
import { InputError } from "../../errors.ts";
import { parseStored } from "../folder/manifest.ts";

export const ADAPTER_FORMAT = 1;

const adapterSchema = z.object({
  format: z.literal(ADAPTER_FORMAT),
  /** The name and the weights' hash of the model that it was fitted to. */
  model: z.string(),
  weights: z.string(),
  /** What the model's own logit counts for. */
  scale: z.number(),
  /** The weights of the features of `cuesAt` in adapter.ts. */
  cues: z.record(z.string(), z.number()),
  /** The weights of the encoder's vectors. */
  dense: z.array(z.number()),
});
export type Adapter = z.output<typeof adapterSchema>;

/** Reads an adapter, which must have been made for the model with this name and hash of weights. */
export function readAdapter(bytes: Uint8Array, file: string, model: string, weights: string): Adapter {
  const adapter = parseStored(adapterSchema, bytes, file);
  if (adapter.weights === weights) return adapter;
  const fitted = `${adapter.model} (${adapter.weights})`;
  throw new InputError(`this adapter was made for the model ${fitted}, not for ${model} (${weights})`, { file });
}
