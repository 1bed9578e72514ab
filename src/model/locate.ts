import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const BUNDLED_MODELS = fileURLToPath(new URL("../../parser-models", import.meta.url));

/** Whether a name reads as owner/name, and is not a mistyped path under a folder that exists. */
export const isRepository = (name: string): boolean =>
  /^\w[\w.-]*\/\w[\w.-]*$/.test(name) && !existsSync(dirname(name));
