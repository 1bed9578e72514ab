/** Other people's tokenizers, in a folder or on Hugging Face. */
import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { InputError } from "../../errors.ts";
import { parseJson } from "./folder.ts";
import { locateFile } from "./hub.ts";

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
