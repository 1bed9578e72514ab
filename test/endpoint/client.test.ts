import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/endpoint/client.ts";
import type { EndpointOptions } from "../../src/endpoint/options.ts";
import { scratch } from "../formats/samples.ts";

type Answer = (response: ServerResponse) => void;
const says =
  (content: string, finish_reason = "stop"): Answer =>
  (response) =>
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason }] }));
const fails =
  (status: number, body = "", headers = {}): Answer =>
  (response) =>
    response.writeHead(status, headers).end(body);

/** A server that gives these answers in turn. */
async function serve(...answers: Answer[]) {
  const requests: { path?: string; authorization?: string; max_tokens: number }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({
      path: request.url,
      authorization: request.headers.authorization,
      ...((await json(request)) as { max_tokens: number }),
    });
    answers.shift()?.(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
  const ask = (options: EndpointOptions = {}, content = "hello", signal?: AbortSignal) =>
    connect({ endpoint, ...options })([{ role: "user", content }], { maxTokens: 10, signal });
  return { ask, requests };
}

afterEach(() => void vi.unstubAllEnvs());

test("overload, a dropped connection and a page that is not a completion are tried again", async () => {
  const { ask, requests } = await serve(
    fails(429, "", { "retry-after": "0.05" }),
    (response) => response.destroy(),
    fails(200, "<html>"),
    says("hi"),
  );
  expect(await ask()).toEqual({ text: "hi", truncated: false });
  expect(requests.map(({ path }) => path)).toEqual(Array(4).fill("/v1/chat/completions"));
});

test("a reply that stalls half way times out", async () => {
  const stalls: Answer = (response) => response.write("{");
  const { ask } = await serve(stalls, stalls);
  await expect(ask({ timeout: 0.1, retries: 1 })).rejects.toThrow(/gave no reply in 0.1 s/);
});

test("a truncated reply is asked for once more, with more room", async () => {
  const { ask, requests } = await serve(says("a", "length"), says("ab", "length"));
  expect(await ask()).toEqual({ text: "ab", truncated: true });
  expect(requests.map(({ max_tokens }) => max_tokens)).toEqual([10, 40]);
});

test("a refusal is not tried again, and its message hides the key even if the server repeats it", async () => {
  vi.stubEnv("FASILA_API_KEY", "sk-secret");
  const { ask, requests } = await serve(fails(401, "bad key\nsk-secret"));
  await expect(ask()).rejects.toThrow(/answered 401 .*: bad key \[key\]$/);
  expect(requests).toMatchObject([{ authorization: "Bearer sk-secret" }]);
});

test("another service's key is not sent, and a redirect is not followed", async () => {
  vi.stubEnv("FASILA_API_KEY", undefined);
  vi.stubEnv("OPENAI_API_KEY", "sk-other");
  const { ask, requests } = await serve(fails(307, "", { location: "/elsewhere" }), says("hi"));
  await expect(ask()).rejects.toThrow(/answered 307/);
  expect(requests).toMatchObject([{ authorization: undefined }]);
});

test("without a named endpoint there is no client", () => {
  expect(() => connect({})).toThrow(/needs an endpoint/);
  expect(() => connect({ endpoint: "file:///x" })).toThrow(/http or https/);
});

test("the cache answers the same request, but not another model's, and a damaged entry is replaced", async () => {
  const cache = scratch("replies");
  const { ask } = await serve(says("one"), says("two"), says("three"));
  expect([(await ask({ cache })).text, (await ask({ cache })).text]).toEqual(["one", "one"]);
  const entry = join(cache, readdirSync(cache)[0]);
  expect(readFileSync(entry, "utf8")).not.toContain("hello");
  expect((await ask({ cache, llm: "other" })).text).toBe("two");
  writeFileSync(entry, "{");
  expect((await ask({ cache })).text).toBe("three");
});

test("a caller can abort", async () => {
  const controller = new AbortController();
  const { ask } = await serve(() => controller.abort(new Error("left")));
  await expect(ask({}, "hello", controller.signal)).rejects.toThrow("left");
});
