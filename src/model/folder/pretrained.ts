/** Other people's tokenizers, in a folder or on Hugging Face. */
import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { readTokenizer } from "./folder.ts";
import { locateFile } from "./hub.ts";

/** The tokenizer of a tokenizer.json, or of a folder or repository that has one. */
export async function loadTokenizer(name: string): Promise<Tokenizer> {
  const file = name.endsWith(".json") ? name : await locateFile(name, ["tokenizer.json"]);
  const anywhere = { locate: (path: string) => path, read: readFile };
  return readTokenizer(anywhere, (definition) => new Tokenizer(definition, {}), file);
}
