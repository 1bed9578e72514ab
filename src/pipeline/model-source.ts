import { InputError } from "../errors.ts";
import type { Model } from "./model.ts";

/** A model, or a way to load one that is used only if the work needs it. */
export type ModelSource = Model | (() => Promise<Model>);

/** Without a source, it is the bundled model. */
export async function modelOf(source?: ModelSource): Promise<Model> {
  if (typeof source === "string") throw new InputError("option model: expected a result of load(), not a name");
  if (source === undefined) return (await import("./load.ts")).bundled();
  return typeof source === "function" ? source() : source;
}
