/** Finds a model's folder on disk. */
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../text/errors.ts";
import { WEIGHT_FILES } from "./manifest.ts";

export const BUNDLED_MODELS = fileURLToPath(new URL("../../parser-models", import.meta.url));

/** The path of one file of a Hugging Face repository, downloaded into the hub's usual cache if it is not there. */
export async function fetchFromHub(repository: string, path: string): Promise<string> {
  const { downloadFileToCacheDir } = await import("@huggingface/hub");
  try {
    return await downloadFileToCacheDir({
      repo: repository,
      path,
      accessToken: process.env.HF_TOKEN,
      hubUrl: process.env.HF_ENDPOINT,
    });
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    throw new InputError(
      `no such folder, and ${path} could not be fetched from a Hugging Face repository of that name: ${cause}`,
      { file: repository },
    );
  }
}

/** Whether a name reads as owner/name, and is not a mistyped path under a folder that exists. */
export const isRepository = (name: string): boolean =>
  /^\w[\w.-]*\/\w[\w.-]*$/.test(name) && !existsSync(dirname(name));

/** The folder of a bundled name, a path, or a Hugging Face repository. Only the last touches the network. */
export async function locateModel(name: string): Promise<string> {
  if (name === "small" || name === "base") return join(BUNDLED_MODELS, name);
  if (existsSync(name)) return resolve(name);
  if (!isRepository(name)) {
    throw new InputError("no such model: expected small, base, a folder or a Hugging Face repository", { file: name });
  }
  const manifest = await fetchFromHub(name, "model.json");
  await Promise.all(["tokenizer.json", ...WEIGHT_FILES].map((file) => fetchFromHub(name, file)));
  return dirname(manifest);
}
