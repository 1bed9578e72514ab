/**
 * Times one tool that runs in Node, with the protocol of peer.py:
 * `contestant.ts segment|parse|server MODEL THREADS [CLONE]` or `contestant.ts intl|sentencex LANGUAGE`.
 */
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import pMap from "p-map";
import { FASILA, HERE, sentencexFolder } from "./tools.ts";

type CountSentences = (text: string) => number | Promise<number>;

const [tool, name, threads, clone = join(HERE, "../..")] = process.argv.slice(2);

async function library(): Promise<CountSentences> {
  const { load }: typeof import("../../src/index.ts") = await import(
    pathToFileURL(resolve(clone, "dist/index.js")).href
  );
  const model = await load(name, { threads: Number(threads) });
  return async (text) => (tool === "parse" ? (await model.parse(text)).sentences : await model.segment(text)).length;
}

async function server(): Promise<CountSentences> {
  const model = name === "default" ? [] : ["--model", name];
  const child = spawn(process.execPath, [FASILA, "serve", "--port", "0", "--threads", threads, ...model]);
  process.on("exit", () => child.kill());
  for await (const line of createInterface(child.stderr)) {
    const address = /http:\/\/[^\s/]+/.exec(line)?.[0];
    if (address === undefined) continue;
    return async (text) => {
      const headers = { "content-type": "application/json" };
      const response = await fetch(`${address}/segment`, { method: "POST", headers, body: JSON.stringify({ text }) });
      if (!response.ok) throw new Error(await response.text());
      return ((await response.json()) as { sentences: unknown[] }).sentences.length;
    };
  }
  throw new Error("the server did not start");
}

async function intl(): Promise<CountSentences> {
  const segmenter = new Intl.Segmenter(name, { granularity: "sentence" });
  // It takes quadratic time on one long string.
  return (text) => text.split("\n\n").reduce((sum, paragraph) => sum + [...segmenter.segment(paragraph)].length, 0);
}

async function sentencex(): Promise<CountSentences> {
  const { segment } = createRequire(import.meta.url)(sentencexFolder());
  return (text) => segment(name, text).length;
}

const tools: Record<string, typeof library> = { segment: library, parse: library, server, intl, sentencex };
const count = await tools[tool]();
for await (const line of createInterface(process.stdin)) {
  const texts: string[] = JSON.parse(line);
  const started = performance.now();
  const counts = await pMap(texts, count, { concurrency: 512 });
  const seconds = (performance.now() - started) / 1000;
  console.log(JSON.stringify({ seconds, sentences: counts.reduce((sum, one) => sum + one) }));
}
process.exit();
