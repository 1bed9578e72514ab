/** From a caller's options to the settings of segment.ts. What the model cannot do is refused here. */
import type * as z from "zod";
import { InputError } from "../../errors.ts";
import type { segmentOptions } from "../../options.ts";
import { variantOf } from "../../tree/variants.ts";
import { logit } from "../adapter/logistic.ts";
import type { Manifest } from "../folder/manifest.ts";
import type { ModelSpec } from "../networks.ts";

export interface SegmentSettings {
  thresholdLogit: number;
  /** Whether boundaries are read from the full tree, and not the flat one. */
  full: boolean;
  commas: boolean;
  stopsOnly: boolean;
  ignoresNewlines: boolean;
  punctuate?: boolean;
  /** Whether the encoder must give its vectors as well as its logits. */
  withVectors: boolean;
  minLength?: number;
  maxLength?: number;
}

export function checkParses({ parses, name }: Manifest): void {
  if (!parses) throw new InputError(`${name} has learnt from no trees, so it can only segment`);
}

/** The threshold when the caller gives none. */
export function defaultThreshold(spec: ModelSpec, full = spec.manifest.variant === "full-orig"): number {
  return full || spec.adapter ? 0.5 : (spec.cascade?.settings ?? spec.manifest).threshold;
}

export function segmentSettings(spec: ModelSpec, options: z.output<typeof segmentOptions>): SegmentSettings {
  const { manifest } = spec;
  const full = variantOf(options.variant ?? manifest.variant) === "full-orig";
  if (full && (options.commas || spec.adapter))
    throw new InputError("commas and adapters act on flat arcs, so they cannot go with the full variant");
  if (options.commas && options.stopsOnly) throw new InputError("commas and stopsOnly ask for opposite things");
  if (full) checkParses(manifest);
  if (!full && manifest.variant === "full-orig")
    throw new InputError(`${manifest.name} has learnt only the full variant`);
  // The flat variants differ only in the labels that a model is trained on, so none can be chosen afterwards.
  if (options.variant?.startsWith("flat-") && options.variant !== manifest.variant) {
    throw new InputError(
      `${manifest.name} has learnt ${manifest.variant}, not ${options.variant}: train a model on that variant, or write its trees with fasila convert --variant`,
    );
  }
  const punctuator = (full && spec.cascade?.later.at(-1)?.manifest) || manifest;
  if (options.punctuate && !punctuator.punctuates)
    throw new InputError(`${punctuator.name} has not learnt to punctuate: use a model that has, such as the default`);
  if ((options.minLength ?? 0) > (options.maxLength ?? Infinity))
    throw new InputError("minLength is more than maxLength");
  return {
    thresholdLogit: logit(options.threshold ?? defaultThreshold(spec, full)),
    full,
    commas: options.commas,
    stopsOnly: options.stopsOnly,
    ignoresNewlines: options.newlines === "ignore",
    punctuate: options.punctuate,
    withVectors: full || spec.adapter !== undefined || options.punctuate === true,
    minLength: options.minLength,
    maxLength: options.maxLength,
  };
}
