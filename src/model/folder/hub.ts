/** Files in a folder or on Hugging Face. They are fetched by their plain addresses, which mirrors serve too. */
import { createReadStream, existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import pRetry, { AbortError } from "p-retry";
import { firstLine, InputError } from "../../errors.ts";
import { writeOutput } from "../../formats/io/files.ts";
import { type Repository, repositoryOf } from "./locate.ts";

const RETRIES = 3;
/** A server that asks for a longer wait than this is not waited for. */
const LONGEST_WAIT_S = 60;

const WEB_PAGE = /^\s*<(!doctype|!--|\?xml|html|head|body|meta|script|title)/i;
const isWebPage = (bytes: Uint8Array): boolean => WEB_PAGE.test(new TextDecoder().decode(bytes.subarray(0, 512)));

/** An earlier version kept whatever it was sent, such as a network's sign-in page. */
const isKept = async (path: string): Promise<boolean> =>
  existsSync(path) && !isWebPage(await buffer(createReadStream(path, { end: 511 })));

function refusal(status: number): string {
  if (status === 429) return "too many requests; try again later, or set HF_TOKEN";
  if (status !== 401 && status !== 403) return "the server refused";
  const remedy = process.env.HF_TOKEN ? "HF_TOKEN gives no access to it" : "it needs HF_TOKEN";
  return `no such repository, or it is private or gated and ${remedy}`;
}

/** A file's bytes, or nothing if the repository lacks it. Only an AbortError is not tried again. */
async function request(url: string, attempt: number): Promise<Uint8Array | undefined> {
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const { HF_TOKEN } = process.env;
  const headers = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : undefined;
  const dispatcher = new EnvHttpProxyAgent();
  try {
    const response = await fetch(url, { headers, dispatcher }).catch((error) => {
      throw new AbortError(firstLine(error.cause ?? error));
    });
    const { status } = response;
    if (response.headers.get("x-error-code") === "RevisionNotFound") throw new AbortError("no such revision");
    if (status === 404) return undefined;
    if (!response.ok) {
      const cause = `${refusal(status)} (status ${status})`;
      const wait = Number(response.headers.get("retry-after")) || 0;
      if ((status !== 429 && status < 500) || wait > LONGEST_WAIT_S || attempt > RETRIES) throw new AbortError(cause);
      await setTimeout(1000 * wait);
      throw new Error(cause);
    }
    const bytes = await response.arrayBuffer().then(
      (body) => new Uint8Array(body),
      () => Promise.reject(new Error("the download broke off")),
    );
    if (response.headers.get("content-type")?.startsWith("text/html") || isWebPage(bytes))
      throw new AbortError("a web page came in its place; the network may want you to sign in");
    if (bytes.length === 0) throw new AbortError("the answer was empty");
    return bytes;
  } finally {
    await dispatcher.destroy();
  }
}

/** Downloads a repository's file, and says whether there was one. */
async function download({ name, id, revision }: Repository, path: string, target: string): Promise<boolean> {
  const { HF_ENDPOINT, HF_HUB_OFFLINE = "", HF_TOKEN } = process.env;
  const endpoint = (HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const url = `${endpoint}/${id}/resolve/${encodeURIComponent(revision)}/${path}`;
  let bytes: Uint8Array | undefined;
  try {
    if (/^(1|true|yes|on)$/i.test(HF_HUB_OFFLINE)) throw new Error("HF_HUB_OFFLINE is set");
    bytes = await pRetry((attempt) => request(url, attempt), { retries: RETRIES, minTimeout: 500 });
  } catch (error) {
    const { message } = error as Error;
    const cause = HF_TOKEN?.trim() ? message.replaceAll(HF_TOKEN.trim(), "[token]") : message;
    throw new InputError(`no such folder, and ${path} could not be fetched from Hugging Face: ${cause}`, {
      file: name,
    });
  }
  if (bytes === undefined) return false;
  await mkdir(dirname(target), { recursive: true });
  await writeOutput(target, [bytes]);
  return true;
}

function cacheOf({ id, revision }: Repository): string {
  return join(homedir(), ".cache", "fasila", "hub", revision === "main" ? id : `${id}@${encodeURIComponent(revision)}`);
}

/** The path of the first of some files that a folder or repository has. A download is kept, and then works offline. */
export async function locateFile(name: string, files: string[]): Promise<string> {
  const repository = repositoryOf(name);
  const paths = files.map((file) => join(repository ? cacheOf(repository) : name, file));
  for (const path of paths) if (repository ? await isKept(path) : existsSync(path)) return path;
  for (const [at, path] of paths.entries())
    if (repository && (await download(repository, files[at], path))) return path;
  throw new InputError(`no such folder or Hugging Face repository with ${files.join(" or ")} in it`, { file: name });
}
