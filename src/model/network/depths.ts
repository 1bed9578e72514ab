/** How many of the top layers each piece goes through, in an encoder that skims: see scripts/trainer/skimming.py. */
import { isPauseShape } from "../../text/forms.ts";
import type { Window } from "./features.ts";

const DEEPEST = 4;
/** For an arc's own pieces, and for those one and two away. */
const BY_DISTANCE = [DEEPEST, 2, 1];
/** The top layers attend to stops and commas, and to a window's edges, however far they are. */
const LANDMARK = DEEPEST - 1;

/** The depths in a window, if only the arcs after its `wanted` tokens are to be scored. By default all are. */
export function depthsFor({ pieces, features, arcs }: Window, wanted?: number[]): Int32Array {
  if (wanted === undefined) return pieces.map(() => DEEPEST);
  const end = pieces.length - 1;
  const depths = pieces.map((_, p) => (p === 0 || p === end || isPauseShape(features[2 * p]) ? LANDMARK : 0));
  const reach = BY_DISTANCE.length - 1;
  for (const t of wanted) {
    for (const own of [arcs[3 * t], arcs[3 * t + 1]])
      for (let p = Math.max(own - reach, 0); p <= Math.min(own + reach, end); p++)
        depths[p] = Math.max(depths[p], BY_DISTANCE[Math.abs(p - own)]);
  }
  return depths;
}
