import { Validator } from "@seriousme/openapi-schema-validator";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { findChunks } from "../../src/chunks/chunk.ts";
import { load } from "../../src/pipeline/load.ts";
import { findTopics } from "../../src/topics/topics.ts";
import { book, post, send, started, TEXT } from "./client.ts";

const model = await load("small", { threads: 1 });
const url = await started(model);
const open = await started(model, { allowOrigin: "http://localhost:5173", allowHost: "NLP.test" });
const call = async (path: string, body: object) => (await post(url + path, body)).json();

describe("the JSON API", () => {
  it("answers as the library does", async () => {
    const options = { threshold: 0.3, offsets: "codepoints" } as const;
    expect(await call("/segment", { text: TEXT, ...options })).toEqual({
      sentences: await model.segment(TEXT, options),
    });
    expect(await call("/parse", { text: TEXT, ranges: true })).toEqual(await model.parse(TEXT, { ranges: true }));
    expect(await call("/chunk", { text: TEXT, size: 40 })).toEqual({
      chunks: await findChunks(model, TEXT, { size: 40 }),
    });
    for (const method of ["model", "embeddings", "c99"] as const) {
      const topics = await findTopics(model, book(900), { method, count: 3 });
      expect(await call("/topics", { text: book(900), method, count: 3 })).toEqual({ topics });
    }
  });

  it("takes utterances for topics", async () => {
    const { topics } = await call("/topics", { utterances: ["Tea?", { text: "Yes.", speaker: "B" }], count: 1 });
    expect(topics).toEqual([{ text: "Tea?\nYes.", first: 0, length: 2, keywords: ["Tea"] }]);
  });

  it("gives nothing for blank text", async () => {
    expect(await call("/segment", { text: " \n" })).toEqual({ sentences: [] });
    expect(await call("/parse", { text: "" })).toEqual({ text: "", sentences: [] });
  });

  it("streams a long answer whole", async () => {
    const response = await post(`${url}/parse`, { text: book(30_000) });
    expect(response.headers.get("transfer-encoding")).toBe("chunked");
    expect(await response.json()).toEqual(await model.parse(book(30_000)));
  });

  it("breaks the connection on a fault that comes after the status", async () => {
    const text = `${"A short line.\n".repeat(3000)}${"word ".repeat(50_000)}`;
    const response = await post(`${url}/parse`, { text, presegmented: true });
    let received = "";
    const read = async () => {
      for await (const bytes of response.body ?? []) received += Buffer.from(bytes);
    };
    await expect(read()).rejects.toThrow();
    expect(received.slice(-200)).toMatch(/\n\{"error":".*too many for one sentence"\}\n$/);
  });

  it("crosses no answers", async () => {
    const texts = Array.from({ length: 64 }, (_, n) => `Letter ${n} came today. ${"It was long. ".repeat(n % 7)}`);
    const answers = await Promise.all(texts.map((text) => call("/segment", { text })));
    for (const [n, text] of texts.entries()) expect(answers[n].sentences).toEqual(await model.segment(text));
  });

  it.each([
    ["/segment", '{"text":"a","language":"ar"}', /no option "language": expected .*threshold/],
    ["/segment", '{"text":"a","signal":1}', /no option "signal"/],
    ["/segment", '{"text":"a","threshold":2}', /^threshold: /],
    ["/segment", '{"text":"a","minLength":9,"maxLength":3}', /minLength is more/],
    ["/segment?threshold=0.2", '{"text":"a"}', /not in the URL/],
    ["/segment", "{}", /give either text or texts/],
    ["/parse", "plain words", /not valid JSON/],
    ["/parse", Buffer.from('{"text":"caf\xe9"}', "latin1"), /not valid UTF-8/],
    ["/topics", "{}", /give one of text, texts and utterances/],
    ["/topics", '{"text":"a","method":"llm"}', /^method: /],
    ["/topics", '{"text":"a","topicModel":"folder"}', /no option "topicModel"/],
    ["/chunk", '{"text":"a","tokenizer":"folder"}', /no option "tokenizer"/],
    ["/chunk", '{"text":"a","size":5,"overlap":5}', /overlap/],
  ])("refuses %s %s", async (path, body, message) => {
    const response = await fetch(url + path, { method: "POST", body });
    expect([response.status, await response.json()]).toEqual([400, { error: expect.stringMatching(message) }]);
  });

  it("names the right method, and knows no other files than the page's", async () => {
    const { status, headers } = await fetch(`${url}/segment`);
    expect([status, headers.get("allow")]).toEqual([405, "POST"]);
    for (const path of ["/package.json", "/server/app.js", "/web/..%2f..%2fpackage.json", "/web/none.js"])
      expect((await fetch(url + path)).status).toBe(404);
    expect((await fetch(url)).headers.get("content-security-policy")).toContain("default-src 'self'");
  });
});

describe("the OpenAPI description", async () => {
  const description = await (await fetch(`${url}/openapi.json`)).json();

  it("is valid", async () => {
    expect(await new Validator().validate(description)).toEqual({ valid: true });
  });

  it.each(["/segment", "/parse", "/topics", "/chunk"])("describes every field of the answer to %s", async (path) => {
    const { schema } = description.paths[path].post.responses[200].content["application/json"];
    const closed = JSON.stringify(schema).replaceAll('"type":"object"', '"type":"object","additionalProperties":false');
    const answer = await call(path, { text: `I don't know. ${TEXT}` });
    expect(z.fromJSONSchema(JSON.parse(closed)).parse(answer)).toEqual(answer);
  });
});

describe("other sites", () => {
  const body = '{"text":"Hello."}';
  const statusOf = async (...given: Parameters<typeof send>) => (await send(...given)).status;

  it("cannot reach the server under a name of their own", async () => {
    expect(await statusOf(`${url}/segment`, { host: "rebound.test", origin: "http://rebound.test" }, body)).toBe(403);
    for (const host of ["localhost:1", "127.0.0.1", "[::1]:8001"])
      expect(await statusOf(`${url}/health`, { host })).toBe(200);
    expect(await statusOf(`${open}/health`, { host: "nlp.test" })).toBe(200);
  });

  it("cannot post a form or load an image", async () => {
    for (const origin of ["https://other.test", "null", "http://127.0.0.1:1"])
      expect(await statusOf(`${url}/segment`, { origin }, body)).toBe(403);
    expect(await statusOf(`${url}/process?tokenizer&data=a`, { "sec-fetch-site": "cross-site" })).toBe(403);
    expect(await statusOf(`${url}/segment`, { origin: url }, body)).toBe(200);
    expect(await statusOf(url, { "sec-fetch-site": "cross-site" })).toBe(200);
  });

  it("are let in only by name", async () => {
    const allowed = async (base: string, origin: string, method: string) => {
      const headers = { origin, "sec-fetch-site": "cross-site", "access-control-request-method": "POST" };
      const response = await fetch(`${base}/segment`, { method, headers, body });
      return [response.status, response.headers.get("access-control-allow-origin")];
    };
    expect(await allowed(open, "http://localhost:5173", "OPTIONS")).toEqual([204, "http://localhost:5173"]);
    expect(await allowed(open, "http://localhost:5173", "POST")).toEqual([200, "http://localhost:5173"]);
    expect(await allowed(open, "https://other.test", "POST")).toEqual([403, null]);
    expect(await allowed(url, "http://localhost:5173", "OPTIONS")).toEqual([405, null]);
  });
});
