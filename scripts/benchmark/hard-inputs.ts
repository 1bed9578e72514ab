/**
 * Runs hard inputs through the command at two sizes, under caps. Each must come out whole, or be refused in one line.
 *
 *     npx tsx scripts/benchmark/hard-inputs.ts [segment|parse] [MODEL] [CHARACTERS]
 */
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { formatTable } from "../../src/cli/table.ts";
import { capped } from "./capped.ts";
import { rounded } from "./measure.ts";

const [task = "segment", model = "small", characters = "1000000"] = process.argv.slice(2);

const filled = (unit: string, size: number): string => unit.repeat(size / unit.length);
const noise = (size: number): Buffer => createHash("shake256", { outputLength: size }).digest();
const conllu = (words: number, headOf: (id: number) => number): string =>
  `${Array.from({ length: words }, (_, w) => `${w + 1}\tword\t_\t_\t_\t_\t${headOf(w + 1)}\tdep\t_\t_\n`).join("")}\n`;

const texts: Record<string, (size: number) => string> = {
  "no space": (size) => noise(size / 2).toString("hex"),
  "one mark": (size) => filled(".", size),
  "combining marks": (size) => `a${filled("\u0301\u0323", size)} b`,
  "Arabic vowel signs": (size) => `وكتب${filled("\u064e\u0651", size)}ها`,
  "joined emoji": (size) => filled("👩\u200d", size),
  newlines: (size) => `a${filled("\n", size)}b`,
  spaces: (size) => `a\n${filled(" ", size)}b`,
  "lone surrogates": (size) => filled("word\ud800 \udc00.             ", size),
  "control characters": (size) => filled("word\u0000\u0001 \u001b[0m\u007f            ", size),
};
const files: Record<string, [from: string, (size: number) => string | Uint8Array]> = {
  "binary data": ["text", noise],
  "gzip bomb": ["text", (size) => Buffer.concat(Array(size / 1000).fill(gzipSync(filled(" ", 10_000_000))))],
  "one long sentence": ["conllu", (size) => conllu(size / 10, (id) => Number(id > 1))],
  "one deep chain": ["conllu", (size) => conllu(size / 10, (id) => id - 1)],
};

async function attempt(name: string, size: number) {
  // Text goes in a record, since only JSON can carry lone surrogates and NUL.
  const text = texts[name]?.(size);
  const [from, input] =
    text === undefined ? [files[name][0], files[name][1](size)] : ["jsonl", JSON.stringify({ text })];
  const chunks: string[] = [];
  const run = await capped({
    args: [task, "--from", from, "--to", "jsonl", ...(model === "default" ? [] : ["--model", model])],
    input: [input],
    seconds: 20 + (size / 1000) * (model === "small" ? 0.3 : 3),
    onOutput: (chunk) => chunks.push(chunk),
  });
  if (run.status === 1 && run.messages.length === 1 && text === undefined) return { ...run, result: run.messages[0] };
  const lines = run.status === 0 ? chunks.join("").trim().split("\n") : [];
  const sentences: { text: string }[] = lines.flatMap((line) => JSON.parse(line).sentences ?? JSON.parse(line));
  const kept = sentences.map((sentence) => sentence.text).join("");
  const isWhole = kept.replace(/\s/g, "") === (text?.replace(/\s/g, "") ?? "word".repeat(size / 10));
  if (!isWhole) process.exitCode = 1;
  return { ...run, result: isWhole ? "whole" : `FAILED with status ${run.status}: ${run.messages[0]}` };
}

const rows: string[][] = [];
for (const name of Object.keys({ ...texts, ...files })) {
  const [quarter, whole] = [await attempt(name, Number(characters) / 4), await attempt(name, Number(characters))];
  rows.push([name, whole.result, ...[quarter.seconds, whole.seconds, whole.megabytes].map(rounded)]);
}
console.log(formatTable(["Input", "Result", "CPU s, a quarter", "CPU s", "Peak MB"], rows, 2));
