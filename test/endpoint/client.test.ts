import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/endpoint/client.ts";
import type { EndpointOptions } from "../../src/endpoint/options.ts";
import { topics } from "../../src/index.ts";
import { scratch } from "../formats/samples.ts";

type Sent = { max_tokens?: number; max_completion_tokens?: number; temperature?: number };
type Answer = (response: ServerResponse, sent: Sent) => void;
const says =
  (content: unknown, finish_reason = "stop", fields = {}): Answer =>
  (response) =>
    response.end(JSON.stringify({ choices: [{ message: { content, ...fields }, finish_reason }] }));
const fails =
  (status: number, body = "", headers = {}): Answer =>
  (response) =>
    response.writeHead(status, headers).end(body);

/** A server that gives these answers in turn. */
async function serve(...answers: Answer[]) {
  const requests: (Sent & { path?: string; authorization?: string })[] = [];
  const server = createServer(async (request, response) => {
    const sent = (await json(request)) as Sent;
    requests.push({ path: request.url, authorization: request.headers.authorization, ...sent });
    answers.shift()?.(response, sent);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
  const ask = (options: EndpointOptions = {}, content = "hello", signal?: AbortSignal) =>
    connect({ endpoint, ...options })([{ role: "user", content }], { maxTokens: 10, signal });
  return { ask, requests, endpoint };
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

/** As OpenAI's reasoning models, which think unseen for this many tokens. */
const reasons =
  (tokens: number): Answer =>
  (response, sent) => {
    const rejects = (message: string) => fails(400, JSON.stringify({ error: { message } }));
    const answer =
      "max_tokens" in sent
        ? rejects("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        : "temperature" in sent
          ? rejects("Unsupported value: 'temperature' does not support 0 with this model.")
          : Number(sent.max_completion_tokens) < tokens
            ? says("", "length")
            : says("[1,3]");
    answer(response, sent);
  };

test("a reasoning model's parameters and need of room are learnt once, also by requests made together", async () => {
  const { endpoint, requests } = await serve(...Array(30).fill(reasons(9000)));
  const chat = connect({ endpoint, retries: 0 });
  const ask = async () => (await chat([{ role: "user", content: "hello" }], { maxTokens: 10 })).text;
  expect(await Promise.all([ask(), ask(), ask()])).toEqual(Array(3).fill("[1,3]"));
  const before = requests.length;
  expect([await ask(), requests.length]).toEqual(["[1,3]", before + 1]);
});

test("a reasoning model's reply is found in the cache by a client that has learnt nothing", async () => {
  const cache = scratch("reasoned");
  const { ask, requests } = await serve(...Array(8).fill(reasons(900)));
  expect(await ask({ cache })).toEqual(await ask({ cache }));
  expect(requests).toHaveLength(4);
});

test("topics finds a reasoning model's boundaries, and fails if it never stops thinking", async () => {
  const find = async (tokens: number) => {
    const { endpoint } = await serve(...Array(5).fill(reasons(tokens)));
    return topics(["tea", "milk", "trains", "buses"], { method: "llm", endpoint });
  };
  expect(await find(900)).toMatchObject([{ length: 2 }, { length: 2 }]);
  await expect(find(Infinity)).rejects.toThrow(/spent \d+ tokens without answering/);
});

const thinking = { type: "thinking", thinking: [{ type: "text", text: "perhaps [2]" }] };

test.each([
  ["<think>perhaps [2]</think>[1,4]"],
  ["perhaps [2]</think>[1,4]"],
  ["[THINK]perhaps [2][/THINK][1,4]"],
  [[thinking, { type: "text", text: "[1," }, { type: "text", text: "4]" }]],
])("the answer in %j is parted from the thinking", async (content) => {
  expect(await (await serve(says(content))).ask()).toEqual({ text: "[1,4]", truncated: false });
});

test.each([
  ["in tags", says("<think>perhaps [2]", "length")],
  ["in a field", says("[1,", "length", { reasoning_content: "perhaps" })],
  ["in a part", says([thinking], "length")],
  ["reported as an error", fails(400, "Could not finish the message because max_tokens was reached.")],
])("thinking that uses up the limit, %s, is given room", async (_, cutOff) => {
  const { ask, requests } = await serve(cutOff, says("[1,4]"));
  expect((await ask()).text).toBe("[1,4]");
  expect(requests[1].max_tokens).toBeGreaterThan(1000);
});

test.each([
  [/gave an empty answer/, says(null)],
  [/refused to answer: Not this/, says(null, "stop", { refusal: "Not this" })],
  [/content filter/, says("[1,", "content_filter")],
  [/answered 400: bad temperature/, fails(400, "bad temperature")],
])("no answer is an error: %s", async (message, answer) => {
  await expect((await serve(answer, answer)).ask()).rejects.toThrow(message);
});

test("a kept reply loses its thinking, and is asked for again if that was all", async () => {
  const cache = scratch("thoughts");
  const { ask } = await serve(says("one"), says("three"));
  await ask({ cache });
  const keep = (text: string) =>
    writeFileSync(join(cache, readdirSync(cache)[0]), JSON.stringify({ format: 1, text, truncated: false }));
  keep("<think>hm</think>two");
  expect((await ask({ cache })).text).toBe("two");
  keep("<think>hm");
  expect((await ask({ cache })).text).toBe("three");
});
