import * as z from "zod";
import { parseStored } from "../folder/manifest.ts";

export const ADAPTER_FORMAT = 2;

const exampleSchema = z.object({
  text: z.string(),
  /** The offsets at which its sentences end. */
  ends: z.array(z.int().min(0)),
});
export type AdapterExample = z.output<typeof exampleSchema>;

const adapterSchema = z.object({
  format: z.literal([1, ADAPTER_FORMAT]),
  /** The name and the weights' hash of the model that it was fitted to. */
  model: z.string(),
  weights: z.string(),
  /** What the model's own logit counts for. */
  scale: z.number(),
  /** The weights of the features of `cuesAt` in adapter.ts. */
  cues: z.record(z.string(), z.number()),
  /** The weights of the encoder's vectors. */
  dense: z.array(z.number()),
  /** What it was fitted to, so that it can be fitted again. Format 1 has none. */
  examples: z.array(exampleSchema).optional(),
});
export type Adapter = z.output<typeof adapterSchema>;

export const readAdapter = (bytes: Uint8Array, file: string): Adapter => parseStored(adapterSchema, bytes, file);
