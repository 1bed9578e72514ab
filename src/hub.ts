/** Files in a folder or on Hugging Face. */
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { writeOutput } from "./formats/files.ts";
import { isRepository } from "./model/locate.ts";
import { InputError } from "./text/errors.ts";

/** Downloads a repository's file by its plain address, which mirrors serve too, and says whether there was one. */
async function download(repository: string, path: string, target: string): Promise<boolean> {
  const { HF_ENDPOINT = "https://huggingface.co", HF_TOKEN } = process.env;
  try {
    const headers = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : undefined;
    const response = await fetch(`${HF_ENDPOINT}/${repository}/resolve/main/${path}`, { headers });
    if (response.status === 404) return false;
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    await mkdir(dirname(target), { recursive: true });
    await writeOutput(target, [bytes]);
    return true;
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    const cause = HF_TOKEN ? message.replaceAll(HF_TOKEN.trim(), "[token]") : message;
    throw new InputError(`no such folder, and ${path} could not be fetched from Hugging Face: ${cause}`, {
      file: repository,
    });
  }
}

/** The path of the first of some files that a folder or repository has. A download is kept, and then works offline. */
export async function locateFile(name: string, files: string[]): Promise<string> {
  const remote = isRepository(name);
  const folder = remote ? join(homedir(), ".cache", "fasila", "hub", name) : name;
  const found = files.map((file) => join(folder, file)).find((path) => existsSync(path));
  if (found) return found;
  for (const file of remote ? files : []) if (await download(name, file, join(folder, file))) return join(folder, file);
  throw new InputError(`no such folder or Hugging Face repository with ${files.join(" or ")} in it`, { file: name });
}
