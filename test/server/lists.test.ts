import { text as readAll } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { findChunks } from "../../src/chunks/chunk.ts";
import { load } from "../../src/pipeline/load.ts";
import { serve } from "../../src/server/server.ts";
import { book, post, started, TEXT } from "./client.ts";

const tokenizer = "parser-models/small/tokenizer.json";
const model = await load("small", { threads: 1 });
const url = await started(model);
const call = async (path: string, body: object, base = url) => (await post(base + path, body)).json();
const asLines = { headers: { accept: "application/x-ndjson" } };
const linesOf = async (path: string, body: object) =>
  (await (await post(url + path, body, asLines)).text()).match(/.+/g)?.map((line) => JSON.parse(line));

describe("a list of texts", () => {
  const texts = [TEXT, "", "👋 Hello there. Bye now.", `${" ".repeat(20_000)}Long.`];

  it.each(["/segment", "/parse", "/topics", "/chunk"])("gets from %s what each text gets alone", async (path) => {
    const results = await Promise.all(texts.map((text) => call(path, { text, offsets: "codepoints" })));
    expect(await call(path, { texts, offsets: "codepoints" })).toEqual({ results });
    expect(await linesOf(path, { texts, offsets: "codepoints" })).toEqual(results);
    expect(await call(path, { texts: [] })).toEqual({ results: [] });
  });

  it("shares batches", async () => {
    const run = vi.spyOn(model.runner, "run");
    onTestFinished(() => run.mockRestore());
    const { results } = await call("/segment", { texts: Array.from({ length: 300 }, (_, n) => `Note ${n}.`) });
    expect(results[299].sentences[0].text).toBe("Note 299.");
    expect(run.mock.calls.length).toBeLessThan(60);
  });

  it("names the text that is at fault", async () => {
    const { error } = await call("/parse", { texts: ["Fine.", "a".repeat(60_000)], presegmented: true });
    expect(error).toMatch(/^texts\[1\]: .*too many for one sentence/);
    expect(await call("/chunk", { texts: ["a", null] })).toEqual({
      error: "texts[1]: expected a string, but got null",
    });
    expect((await call("/segment", { text: ["a"] })).error).toMatch(/goes in texts/);
  });
});

describe("JSON Lines", () => {
  it("has an item a line", async () => {
    expect(await linesOf("/segment", { text: book(2000) })).toEqual(await model.segment(book(2000)));
  });

  it("sends a sentence before the next is found", async () => {
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    const [first, second] = await model.segment(TEXT);
    const stream = vi.spyOn(model, "stream").mockImplementation(async function* () {
      yield first;
      await held;
      yield second;
    });
    onTestFinished(() => stream.mockRestore());
    const { body } = await post(`${url}/segment`, { text: TEXT }, asLines);
    const reader = body.getReader();
    expect(JSON.parse(Buffer.from((await reader.read()).value).toString())).toEqual(first);
    reader.releaseLock();
    release();
    expect(JSON.parse(await readAll(body))).toEqual(second);
  });
});

describe("a server with a tokenizer", async () => {
  const counting = await started(model, { tokenizer });

  it("measures chunks in its tokens", async () => {
    const chunks = await findChunks(model, book(600), { size: 60, tokenizer });
    expect(Math.max(...chunks.map(({ text }) => text.length))).toBeGreaterThan(60);
    expect(await call("/chunk", { text: book(600), size: 60 }, counting)).toEqual({ chunks });
  });

  it("does not start if it cannot be read", async () => {
    await expect(serve(model, { port: 0, tokenizer: "./nowhere" })).rejects.toThrow(/nowhere: no such folder/);
  });
});
