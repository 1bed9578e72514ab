import { InputError } from "../errors.ts";
import type { Model } from "../pipeline/model.ts";
import type { ChunkOptions } from "./options.ts";
import type { Chunk } from "./pack.ts";

/** Packs a text's sentences into chunks under a size limit. A `model` replaces the bundled segmenter. */
export async function chunk(text: string, given: ChunkOptions & { model?: Model } = {}): Promise<Chunk[]> {
  if (typeof given !== "object" || given === null)
    throw new InputError("options: expected an object, as in { size: 500 }");
  const { model, ...options } = given;
  if (typeof model === "string") throw new InputError("option model: expected a result of load(), not a name");
  const [{ findChunks }, { bundled }] = await Promise.all([import("./chunk.ts"), import("../pipeline/load.ts")]);
  return findChunks(model ?? (await bundled()), text, options);
}
