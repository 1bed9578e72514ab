import { once } from "node:events";
import { type ClientRequest, type IncomingMessage, request } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { afterAll, vi } from "vitest";
import type { Model } from "../../src/pipeline/model.ts";
import type { ServeOptions } from "../../src/server/options.ts";
import { serve } from "../../src/server/server.ts";

export const TEXT =
  "The ferry left at dawn. Nobody waved 👋.\n\nوصل القطار متأخرا. نام المسافرون.\n\n今天下雨了。我们在家看书。";

/** A text of about this many characters. */
export const book = (size: number): string => `${TEXT}\n\n`.repeat(Math.ceil(size / TEXT.length));

/** A server on a free port, which lasts as long as the tests of the file. */
export async function started(model: Model, options: ServeOptions = {}): Promise<string> {
  const server = await serve(model, { port: 0, ...options });
  afterAll(() => server.close());
  return server.url;
}

export const post = (url: string, body: unknown, init: RequestInit = {}): Promise<Response> =>
  fetch(url, { method: "POST", body: JSON.stringify(body), ...init });

export async function replyTo(sent: ClientRequest): Promise<{ status?: number; body: string }> {
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return { status: response.statusCode, body: await readAll(response) };
}

/** For the headers that `fetch` keeps to itself. */
export const send = (url: string, headers: Record<string, string>, body?: string) =>
  replyTo(request(url, { method: body === undefined ? "GET" : "POST", headers }).end(body));

/** A request that holds its place in the queue until `finish` sends the rest of its body. */
export function halfSent(url: string, fields: object) {
  const body = Buffer.from(JSON.stringify(fields));
  const sent = request(url, { method: "POST", headers: { "content-length": body.length } });
  sent.write(body.subarray(0, 1));
  return { finish: () => replyTo(sent.end(body.subarray(1))), leave: () => sent.on("error", () => {}).destroy() };
}

export function untilRequests(url: string, count: number): Promise<void> {
  const check = async (): Promise<void> => {
    const { requests } = await (await fetch(`${url}/health`)).json();
    if (requests !== count) throw new Error(`expected ${count} requests, but there are ${requests}`);
  };
  return vi.waitFor(check, { timeout: 30_000 });
}
