/** Calls to the server. Whatever goes wrong becomes an error in plain words, since a proxy may answer in its place. */
import type { Sentence } from "../document/document.ts";
import { unwrap } from "../document/unwrap.ts";
import { splitLines } from "../formats/io/lines.ts";
import type { Health } from "../server/schemas.ts";

const BROKEN = "the connection broke before the answer was whole";
const NOT_OURS = "something else answered in the server's place, such as a sign-in page";

function explain(status: number): string {
  if (status === 413) return "the text is too large for the server, or for a proxy before it";
  if (status === 401 || status === 403 || status === 407) return "access was refused; you may have to sign in again";
  if (status === 408 || status === 504) return "the server took too long to answer";
  return status >= 500 ? "the server is not available" : "the request was refused";
}

/** Paths are relative, so that the page also works under a proxy's prefix. */
async function send(path: string, type: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, { ...init, headers: { accept: type } }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (response.ok && response.headers.get("content-type")?.startsWith(type)) return response;
  if (response.ok) throw new Error(NOT_OURS);
  const error = (await response.json().catch(() => undefined))?.error;
  throw new Error(typeof error === "string" ? error : `${explain(response.status)} (status ${response.status})`);
}

async function* textOf({ body }: Response): AsyncGenerator<string> {
  const reader = (body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

export const askHealth = async (signal: AbortSignal): Promise<Health> =>
  (await send("health", "application/json", { signal })).json();

/** The items of an answer, a few at a time as they arrive. */
export async function* ask<Item>(path: string, body: object, signal: AbortSignal): AsyncGenerator<Item[]> {
  const response = await send(path, "application/x-ndjson", { method: "POST", body: JSON.stringify(body), signal });
  let reason: string | undefined;
  try {
    for await (const lines of splitLines(textOf(response))) {
      const items = lines.filter(Boolean).map((line) => JSON.parse(line));
      reason = items.at(-1)?.error;
      if (reason !== undefined) break;
      signal.throwIfAborted();
      yield items;
    }
  } catch {
    reason = BROKEN;
  }
  if (reason !== undefined) throw new Error(reason);
  signal.throwIfAborted();
}

/** The trees of sentences, by their text. Each is asked for once. */
export class Trees {
  readonly known = new Map<string, Sentence>();

  constructor(readonly punctuate = false) {}

  /** Yields the share of the missing trees that has arrived. */
  async *fetch(texts: string[], signal: AbortSignal): AsyncGenerator<number> {
    const missing = [...new Set(texts)].filter((text) => !this.known.has(text));
    if (missing.length === 0) return;
    const lines = missing.map((text) => unwrap(text) || "_");
    const request = { text: lines.join("\n"), presegmented: true, markup: "none", punctuate: this.punctuate };
    let count = 0;
    for await (const sentences of ask<Sentence>("parse", request, signal)) {
      for (const sentence of sentences) this.known.set(missing[count++], sentence);
      yield count / missing.length;
    }
    if (count < missing.length) throw new Error(BROKEN);
  }
}
