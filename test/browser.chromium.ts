/** The packed package, installed in a Vite app. */
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { build, createServer, preview } from "vite";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { launchChromium } from "../scripts/checks/chromium.ts";
import { copyTree, emptyProject, pack, run } from "../scripts/checks/packing.ts";
import { load } from "../src/pipeline/load.ts";
import { SAMPLES } from "../src/web/samples.ts";
import { TEXT } from "./server/client.ts";

declare const fasila: typeof import("../src/browser.ts");
declare function inWorker(text: string): Promise<unknown>;

const scratch = mkdtempSync(join(tmpdir(), "fasila-vite-"));
afterAll(() => rmSync(scratch, { recursive: true }));
const { tarball } = await pack(await copyTree(scratch));
const root = emptyProject(join(scratch, "app"), {
  "index.html": '<!doctype html><script type="module" src="main.js"></script>',
  "main.js": `import * as fasila from "fasila";
    window.fasila = fasila;
    window.inWorker = (text) => new Promise((resolve, reject) => {
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }).postMessage(text);
    });`,
  "worker.js": `import { segment } from "fasila";
    onmessage = ({ data }) => segment(data).catch(String).then(postMessage);`,
});
await run(root, ["npm", "install", "--prefer-offline", "--omit=optional", tarball]);
const [model, browser] = await Promise.all([load("small"), launchChromium()]);
afterAll(() => browser.close());

const config = { root, configFile: false, logLevel: "warn" } as const;
const listening = { host: "127.0.0.1", port: 0 };
const text = [TEXT, ...Object.values(SAMPLES)].join("\n\n");
const spans = (sentences: { text: string; start: number; end: number }[]) =>
  sentences.map(({ text, start, end }) => ({ text, start, end }));

async function opened(server: { resolvedUrls: { local: string[] } | null; close(): Promise<void> }): Promise<Page> {
  const page = await browser.newPage();
  const [url] = server.resolvedUrls?.local ?? [];
  const elsewhere: string[] = [];
  page.on("request", (request) => {
    if (![new URL(url).origin, "data:"].some((start) => request.url().startsWith(start))) elsewhere.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(elsewhere).toEqual([]);
  });
  await page.goto(url);
  await page.waitForFunction("window.fasila");
  return page;
}

async function expectAgreement(page: Page): Promise<void> {
  const { segments, streamed, parsed } = await page.evaluate(async (text) => {
    const streamed = [];
    for await (const sentence of fasila.stream(text.split(/(?= )/))) streamed.push(sentence);
    return { streamed, segments: await fasila.segment(text), parsed: await fasila.parse(text) };
  }, text);
  const expected = await model.parse(text);
  expect(streamed).toEqual(segments);
  expect(await page.evaluate((text) => inWorker(text), text)).toEqual(segments);
  expect(spans(segments)).toEqual(spans(expected.sentences));
  expect(spans(parsed.sentences)).toEqual(spans(expected.sentences));
  // The two runtimes round differently, which can tip a close choice of head.
  const arcs = ({ sentences }: typeof parsed) =>
    sentences.flatMap(({ words }) => words.map(({ start, head }) => `${start} ${words[(head ?? 0) - 1]?.start}`));
  const theirs = new Set(arcs(expected));
  expect(arcs(parsed).filter((arc) => theirs.has(arc)).length).toBeGreaterThan(0.95 * theirs.size);
}

describe("in a Vite app", () => {
  it("agrees with Node under the development server", async () => {
    await expectAgreement(await opened(await (await createServer({ ...config, server: listening })).listen()));
  });

  it("agrees with Node once built, and takes only the small model along", async () => {
    await build({ ...config, base: "/app/" });
    const assets = readdirSync(join(root, "dist/assets"));
    expect(assets.filter((name) => /^(embeddings|encoder)-|\.wasm$/.test(name))).toHaveLength(3);
    const page = await opened(await preview({ ...config, base: "/app/", preview: listening }));
    await expectAgreement(page);

    cpSync(join(root, "node_modules/fasila/parser-models/small"), join(root, "dist/own"), { recursive: true });
    const own = await page.evaluate(async (text) => (await fasila.load("/app/own/")).segment(text), TEXT);
    expect(spans(own)).toEqual(spans(await model.segment(TEXT)));
    await expect(page.evaluate(() => fasila.load("base"))).rejects.toThrow(/only small is bundled/);
    await expect(page.evaluate(() => fasila.load("/app/none"))).rejects.toThrow(/none\/model.json: it could not be/);
  });
});
