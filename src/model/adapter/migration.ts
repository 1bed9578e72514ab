/**
 * Opens an adapter for a model. Its dense weights belong to the vectors of the weights that it was fitted to, so a model
 * that replaces those ships a linear map from its own vectors to the earlier ones. An adapter is linear too, so the map
 * folds into its weights, and costs nothing in use.
 */
import { InputError } from "../../errors.ts";
import type { Folder } from "../folder/folder.ts";
import { ADAPTER_MAPS } from "../folder/manifest.ts";
import type { ModelSpec } from "../networks.ts";
import { type Adapter, readAdapter } from "./file.ts";
import type { Regression } from "./logistic.ts";

/** A model, with the name and the hash of weights by which an adapter knows it. A cascade joins its hashes with "+". */
export interface NamedModel {
  spec: ModelSpec;
  model: string;
  weights: string;
}

/** `map` is [earlier width, width + 1]: each earlier component as a sum over the later ones, and then a constant. */
function throughMap({ scale, cues, dense }: Regression, map: Float32Array): Regression {
  const rows = dense.length / 2;
  const width = map.length / rows - 1;
  const mapped = new Array<number>(2 * width).fill(0);
  let bias = cues.bias ?? 0;
  for (const [d, weight] of dense.entries()) {
    const [side, row] = [Math.floor(d / rows), (d % rows) * (width + 1)];
    for (let i = 0; i < width; i++) mapped[side * width + i] += weight * map[row + i];
    bias += weight * map[row + width];
  }
  return { scale, cues: { ...cues, bias }, dense: mapped };
}

/** The maps of a chain of widths, oldest first. They lie end to end in one file, as float32. */
async function readMaps(folder: Folder, widths: number[]): Promise<Float32Array[]> {
  const bytes = await folder.read(ADAPTER_MAPS);
  const sizes = widths.slice(1).map((width, m) => widths[m] * (width + 1));
  const expected = 4 * sizes.reduce((sum, size) => sum + size);
  if (bytes.length !== expected) {
    const file = folder.locate(ADAPTER_MAPS);
    throw new InputError(`damaged: it has ${bytes.length} bytes, not ${expected}`, { file });
  }
  let at = 0;
  return sizes.map((size) => {
    at += 4 * size;
    return new Float32Array(new Uint8Array(bytes.subarray(at - 4 * size, at)).buffer);
  });
}

/** Reads an adapter that was made for this model, or for one that it replaces. `folder` is its first network's. */
export async function openAdapter(
  bytes: Uint8Array,
  file: string,
  { spec, model, weights }: NamedModel,
  folder: Folder,
): Promise<Adapter> {
  const { examples, ...adapter } = readAdapter(bytes, file);
  const { earlier = [], network } = spec.manifest;
  const chain = [...earlier, { weights: spec.manifest.weights, width: network.width }];
  // Of a cascade's networks, an adapter sees only the first one's vectors.
  const [first, ...later] = adapter.weights.split("+");
  const at = chain.findIndex((link) => link.weights === first);
  if (at < 0 || later.length > 0 !== (spec.cascade !== undefined)) {
    const cause = `this adapter was made for the model ${adapter.model} (${adapter.weights}), not for ${model} (${weights})`;
    throw new InputError(examples ? `${cause}; fasila adapt can fit it again` : cause, { file });
  }
  const widthsOf = (links: typeof chain): number[] => links.flatMap(({ width }) => width ?? []);
  const [own, ...following] = widthsOf(chain.slice(at));
  if (adapter.dense.length !== 2 * own)
    throw new InputError(`damaged: it has ${adapter.dense.length} dense weights, not ${2 * own}`, { file });
  if (following.length === 0) return adapter;
  const maps = (await readMaps(folder, widthsOf(chain))).slice(-following.length);
  return { ...adapter, ...maps.reduce(throughMap, adapter) };
}
