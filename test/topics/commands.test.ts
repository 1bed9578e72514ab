import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch } from "../formats/samples.ts";
import { SUBJECTS } from "./samples.ts";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const fasila = (args: string[], input = "") =>
  spawnSync(process.execPath, [main, ...args], { input, encoding: "utf8" });
const jsonl = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const parsed = (output: string) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const gold = { id: "a", utterances: SUBJECTS.en, segments: [5, 5, 5] };

test("records come back whole, with segments", () => {
  const records = [
    { id: 1, utterances: SUBJECTS.zh.map((text, at) => ({ text, speaker: at % 2 })) },
    { utterances: [] },
  ];
  expect(parsed(fasila(["topics", "--from", "jsonl"], jsonl(...records)).stdout)).toEqual([
    { ...records[0], segments: [5, 5, 5] },
    { utterances: [], segments: [] },
  ]);
});

test("lines keep their speakers, and blank lines part both the draft and the topics", () => {
  const lines = SUBJECTS.ar.map((text, at) => `${at % 2 ? "منى" : "علي"}: ${text}\n`);
  const blocks = (...edges: number[]) =>
    edges.map((first, at) => `${lines.slice(first, edges[at + 1]).join("")}\n`).join("");
  expect(fasila(["topics", "--from", "lines", "--refine"], blocks(0, 5)).stdout).toBe(blocks(0, 5, 10));
});

test.each([["topics", "--refine"], ["topics", "--to", "chat"], ["eval", "--method", "c99"], ["stats"]])(
  "%s refuses lengths that do not add up, with the record's line",
  (...args) => {
    const path = scratch("set.jsonl", jsonl(gold, { ...gold, segments: [5, 5] }));
    const stderr = `fasila: ${path}:2: the segment lengths add up to 10, but there are 15 utterances\n`;
    expect(fasila([...args, path])).toMatchObject({ status: 1, stderr });
  },
);

test("eval scores a second labelling beside the trivial answers, and refuses one of other records", () => {
  const path = scratch("gold.jsonl", jsonl(gold));
  const { topics } = JSON.parse(fasila(["eval", path, "-", "--json"], jsonl({ segments: [5, 10] })).stdout);
  // The window is 2, so there are 13 of them, and each boundary lies in two.
  expect(topics).toMatchObject({
    system: { pk: 0.1538 },
    noBoundary: { pk: 0.3077 },
    evenSpacing: { pk: 0 },
    agreement: { observed: 0.9286 },
  });
  expect(fasila(["eval", path, "-"], jsonl({ ...gold, id: "b" })).stderr).toMatch(/standard input:1: its id is "b"/);
  expect(fasila(["eval", path, "-"], "").stderr).toMatch(/ends before the record/);
});

test("chunk reads Markdown by its extension", () => {
  const { stdout } = fasila(["chunk", scratch("a.md", "Bread\n=====\nKnead it.")]);
  expect(parsed(stdout)).toEqual([{ text: "Bread\n=====\nKnead it.", start: 0, end: 21, headings: ["Bread"] }]);
});
