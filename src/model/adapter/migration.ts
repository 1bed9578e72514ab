/**
 * Opens an adapter for a model. An adapter is fitted to the logits and vectors of one set of weights, so a model that
 * replaces those ships a linear map from its own to the earlier ones. An adapter is linear too, so the map folds into its
 * weights, and costs nothing in use.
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

/** What earlier weights said of a gap, as linear functions of what the next ones say. Each row ends with a constant. */
interface AdapterMap {
  /** [earlier width, width + 1]: the vector on either side of the gap. */
  vector: Float32Array;
  /** [2 * width + 2]: the logit, from both vectors and the logit. */
  logit: Float32Array;
}

function throughMap({ scale, cues, dense }: Regression, { vector, logit }: AdapterMap, mapsLogit: boolean): Regression {
  const [rows, width] = [dense.length / 2, logit.length / 2 - 1];
  // The dense weights, and then the scale and the bias, as in a row of `logit`.
  const sums = mapsLogit ? Array.from(logit, (weight) => scale * weight) : [...new Array(2 * width).fill(0), scale, 0];
  for (const [d, weight] of dense.entries()) {
    const [side, row] = [Math.floor(d / rows), (d % rows) * (width + 1)];
    for (let i = 0; i < width; i++) sums[side * width + i] += weight * vector[row + i];
    sums[2 * width + 1] += weight * vector[row + width];
  }
  const bias = (cues.bias ?? 0) + sums[2 * width + 1];
  return { scale: sums[2 * width], cues: { ...cues, bias }, dense: sums.slice(0, 2 * width) };
}

/** The maps of a chain of widths, oldest first. They lie end to end in one file, as float32. */
async function readMaps(folder: Folder, widths: number[]): Promise<AdapterMap[]> {
  const bytes = await folder.read(ADAPTER_MAPS);
  const sizes = widths.slice(1).map((width, m) => [widths[m] * (width + 1), 2 * width + 2]);
  const expected = 4 * sizes.flat().reduce((sum, size) => sum + size);
  if (bytes.length !== expected) {
    const file = folder.locate(ADAPTER_MAPS);
    throw new InputError(`damaged: it has ${bytes.length} bytes, not ${expected}`, { file });
  }
  const values = new Float32Array(new Uint8Array(bytes).buffer);
  let at = 0;
  const take = (size: number): Float32Array => {
    at += size;
    return values.subarray(at - size, at);
  };
  return sizes.map(([vector, logit]) => ({ vector: take(vector), logit: take(logit) }));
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
  // Wherever it is close, a cascade's logit is not its first network's, so it is taken as it is.
  const mapsLogit = spec.cascade === undefined;
  return { ...adapter, ...maps.reduce<Regression>((mapped, map) => throughMap(mapped, map, mapsLogit), adapter) };
}
