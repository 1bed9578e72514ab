import type { Model } from "../pipeline/model.ts";
import type { ChunkOptions } from "./options.ts";
import type { Chunk } from "./pack.ts";

/** Packs a text's sentences into chunks under a size limit. A `model` replaces the bundled segmenter. */
export async function chunk(
  text: string,
  { model, ...options }: ChunkOptions & { model?: Model } = {},
): Promise<Chunk[]> {
  const [{ findChunks }, { bundled }] = await Promise.all([import("./chunk.ts"), import("../load.ts")]);
  return findChunks(model ?? (await bundled()), text, options);
}
