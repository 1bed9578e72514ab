import type { Model } from "../pipeline/model.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";

/** All that decides a model's answers: the hashes of its weights, its settings and its adapter. */
export function fingerprintOf(model: Model): unknown[] {
  const { manifest, cascade, adapter } = (model as Pipeline).spec;
  const weights = [{ manifest }, ...(cascade?.later ?? [])].map((network) => network.manifest.weights).join("+");
  return [weights, manifest, cascade?.settings, adapter];
}
