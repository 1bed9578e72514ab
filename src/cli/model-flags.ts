import type { Command } from "commander";
import { loadOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { addFlags, readFlags } from "./flags.ts";

export function addModelFlags(command: Command): Command {
  command.option(
    "--model <name>",
    "small, medium, base, a folder or a Hugging Face repository (default: small, then the others where unsure)",
  );
  return addFlags(command, loadOptions);
}

export async function loadFromFlags(flags: { model?: string }): Promise<Model> {
  const { load } = await import("../pipeline/load.ts");
  return load(flags.model, readFlags(loadOptions, flags));
}
