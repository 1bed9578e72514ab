import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const BUNDLED_MODELS = fileURLToPath(new URL("../../../parser-models", import.meta.url));
export const BUNDLED_NAMES = ["small", "medium", "base"];

/** A Hugging Face repository, named as owner/name or owner/name@revision. */
export interface Repository {
  name: string;
  id: string;
  revision: string;
}

/** The repository that a name stands for, unless it is a mistyped path under a folder that exists. */
export function repositoryOf(name: string): Repository | undefined {
  const [, id, owner, revision = "main"] = /^((\w[\w.-]*)\/\w[\w.-]*)(?:@(\w[\w./-]*))?$/.exec(name) ?? [];
  return id === undefined || existsSync(owner) ? undefined : { name, id, revision };
}
