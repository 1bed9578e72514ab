/** Other people's models, in a folder or on Hugging Face. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { fetchFromHub, isRepository } from "../model/locate.ts";
import { parseJson } from "../model/manifest.ts";
import { InputError } from "../text/errors.ts";

/** The path of the first of some files that a folder or repository has. */
export async function locateFile(name: string, files: string[]): Promise<string> {
  if (!isRepository(name)) {
    const found = files.map((file) => join(name, file)).find((path) => existsSync(path));
    if (found) return found;
    const reason = existsSync(name)
      ? `the folder has no ${files.join(" or ")}`
      : "no such folder or Hugging Face repository";
    throw new InputError(reason, { file: name });
  }
  const [first, ...others] = files;
  return fetchFromHub(name, first).catch((error) =>
    others.length > 0 ? locateFile(name, others) : Promise.reject(error),
  );
}

/** The tokenizer of a tokenizer.json, or of a folder or repository that has one. */
export async function loadTokenizer(name: string): Promise<Tokenizer> {
  const file = name.endsWith(".json") ? name : await locateFile(name, ["tokenizer.json"]);
  const definition = parseJson(await readFile(file), file);
  try {
    return new Tokenizer(definition as object, {});
  } catch (error) {
    throw new InputError(`not a tokenizer: ${(error as Error).message}`, { file });
  }
}
