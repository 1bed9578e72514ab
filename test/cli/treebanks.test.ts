import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { twoDecimals } from "../../src/cli/table.ts";
import { block, sample, samplePath, scratch } from "../formats/samples.ts";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const fasila = (args: string[], input = "") =>
  spawnSync(process.execPath, [main, ...args], { input, encoding: "utf8" });
const gold = samplePath("sample.conllu");

test("convert joins a file in place, and splits it back through a pipe", () => {
  const path = scratch("a.conllu", sample("sample.conllu"));
  expect(fasila(["convert", path, "--variant", "full", "-o", path]).status).toBe(0);
  const joined = readFileSync(path, "utf8");
  expect(joined.match(/\n\n/g)).toHaveLength(2);
  expect(fasila(["convert", "--split"], joined).stdout).toBe(sample("sample.conllu"));
});

test("bad input gives one line and leaves the output as it was", () => {
  const path = scratch("out.conllu", "old");
  expect(fasila(["convert", "-o", path], block("1 a 0") + block("1 b 1"))).toMatchObject({
    status: 1,
    stderr: "fasila: standard input:3: the heads form a cycle through word 1\n",
  });
  expect(readFileSync(path, "utf8")).toBe("old");
});

test("eval scores a system's trees, and shows its errors", () => {
  const { stdout } = fasila(["eval", gold, samplePath("system.conllu"), "--errors"]);
  expect(stdout).toMatch(/^LAS +45.45 +47.62 +46.51 +58.82$/m);
  expect(stdout).toMatch(/notes +missed +Mia can't swim. ‖ Ali/);
});

test("eval scores the shared task's predictions by their labels alone", () => {
  const rows = scratch("gold.jsonl", '{"doc_id":"d","tokens":["a","b","\\n","c"],"labels":[1,1,0,1]}\n');
  const predictions = scratch("p.csv", "Document ID,Prediction\nd,1010\n");
  const [scores] = JSON.parse(fasila(["eval", rows, predictions, "--json"]).stdout).boundaries;
  expect(scores).toMatchObject({ precision: 50, recall: 33.33, f1: 40 });
});

test("eval and stats find a data set by its name", () => {
  const set = {
    name: "mine",
    language: "ar",
    kind: "sentences",
    source: "here",
    licence: "MIT",
    open: true,
    splits: { dev: ["sample.csv"] },
  };
  const manifest = scratch("sets.json", JSON.stringify({ version: 1, sets: [set] }));
  const run = (...args: string[]) =>
    JSON.parse(
      fasila([...args, "mine", "--corpora", dirname(gold), "--manifest", manifest, "--split", "dev", "--json"]).stdout,
    );
  expect(run("stats").total).toMatchObject({ documents: 2, sentences: 5 });
  const [scores] = run("eval", "--systems", "punctuation", "--condition", "np").boundaries;
  expect(scores.genres).toMatchObject({ News: { f1: 100 }, Stories: { f1: 80 } });
});

test("exact ties are rounded to even, as Python prints them", () => {
  expect([3.125, 9.375, 3.126, 100].map(twoDecimals)).toEqual(["3.12", "9.38", "3.13", "100.00"]);
});
