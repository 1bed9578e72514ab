/** From a caller's options to what acts on arc scores, refusing what the model cannot do. */
import type * as z from "zod";
import { InputError } from "../../errors.ts";
import type { segmentOptions } from "../../options.ts";
import { variantOf } from "../../tree/variants.ts";
import { logOdds } from "../adapter/logistic.ts";
import type { Manifest } from "../folder/manifest.ts";
import type { Parts } from "../networks.ts";

/** The options that act on arc scores. `bar` is the threshold as log odds. */
export interface Steering {
  bar: number;
  full: boolean;
  commas: boolean;
  ignoresNewlines: boolean;
}

export function checkParses({ parses, name }: Manifest): void {
  if (!parses) throw new InputError(`${name} has learnt from no trees, so it can only segment`);
}

/** The threshold when the caller gives none. */
export function ownThreshold(parts: Parts, full = parts.manifest.variant === "full-orig"): number {
  return full || parts.adapter ? 0.5 : (parts.careful?.cascade ?? parts.manifest).threshold;
}

export function steeringOf(parts: Parts, settings: z.output<typeof segmentOptions>): Steering {
  const { manifest } = parts;
  const full = variantOf(settings.variant ?? manifest.variant) === "full-orig";
  if (full && (settings.commas || parts.adapter))
    throw new InputError("commas and adapters act on flat arcs, so they cannot go with the full variant");
  if (full) checkParses(manifest);
  if (!full && manifest.variant === "full-orig")
    throw new InputError(`${manifest.name} has learnt only the full variant`);
  // The flat variants differ only in the labels that a model is trained on, so none can be chosen afterwards.
  if (settings.variant?.startsWith("flat-") && settings.variant !== manifest.variant) {
    throw new InputError(
      `${manifest.name} has learnt ${manifest.variant}, not ${settings.variant}: train a model on that variant, or write its trees with fasila convert --variant`,
    );
  }
  if ((settings.minLength ?? 0) > (settings.maxLength ?? Infinity))
    throw new InputError("minLength is more than maxLength");
  const bar = logOdds(settings.threshold ?? ownThreshold(parts, full));
  return { bar, full, commas: settings.commas, ignoresNewlines: settings.newlines === "ignore" };
}
