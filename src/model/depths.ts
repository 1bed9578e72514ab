/** How many of the top layers each piece goes through, in an encoder that skims: see scripts/trainer/skimming.py. */
import { isPauseShape } from "../text/forms.ts";
import type { Spelled } from "./features.ts";

export const DEEPEST = 4;
/** For an arc's own pieces, and for those one and two away. */
const BY_DISTANCE = [DEEPEST, 2, 1];
/** The top layers attend to stops and commas, and to a window's edges, however far they are. */
const LANDMARK = DEEPEST - 1;

/** The depths in the window of tokens `from` to `to`, if only the arcs after the `wanted` tokens are to be scored. */
export function depthsFor({ first, last, shapes }: Spelled, from: number, to: number, wanted: number[]): Int32Array {
  const shift = 1 - first[from];
  const end = last[to - 1] + shift + 1;
  const depths = Int32Array.from({ length: end + 1 }, (_, p) =>
    p === 0 || p === end || isPauseShape(shapes[p - shift]) ? LANDMARK : 0,
  );
  const reach = BY_DISTANCE.length - 1;
  for (const t of wanted) {
    for (const own of [last[t] + shift, t + 1 < to ? first[t + 1] + shift : end])
      for (let p = Math.max(own - reach, 0); p <= Math.min(own + reach, end); p++)
        depths[p] = Math.max(depths[p], BY_DISTANCE[Math.abs(p - own)]);
  }
  return depths;
}
