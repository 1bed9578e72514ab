import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { chunkFiles, evaluateFiles, parseFiles, segmentFiles, topicFiles } from "../../src/corpus/index.ts";
import { load } from "../../src/index.ts";
import { sample, scratch } from "../formats/samples.ts";

const model = await load("small", { threads: 1 });
afterAll(() => model.close());

function corpus(): string {
  const folder = scratch("in");
  mkdirSync(folder);
  writeFileSync(join(folder, "a.txt"), "It rained.\n");
  writeFileSync(join(folder, "b.jsonl"), '{"text":"We left."}\n');
  writeFileSync(join(folder, "c.jsonl"), "{broken\n");
  return folder;
}

test.each([
  [segmentFiles, ["a.txt", "b.txt"]],
  [parseFiles, ["a.conllu", "b.conllu"]],
  [topicFiles, ["a.txt", "b.jsonl"]],
  [chunkFiles, ["a.jsonl", "b.jsonl"]],
])("task %# mirrors a folder, reports the bad file, and resumes", async (task, names) => {
  const [input, output] = [corpus(), scratch("out")];
  const warnings: string[] = [];
  const options = { model, output, warn: (message) => warnings.push(message) };
  expect(await task([input], options)).toEqual({ written: 2, kept: 0, failed: 1 });
  expect(warnings).toEqual([expect.stringContaining("c.jsonl:1")]);
  expect(readdirSync(output).sort()).toEqual([".fasila.jsonl", ...names]);
  expect(readFileSync(join(output, names[1]), "utf8")).toContain("We left.");
  expect(await task([input], options)).toEqual({ written: 0, kept: 2, failed: 1 });
  expect(await task([input], { ...options, newlines: "split" })).toMatchObject({ written: 2 });
});

test("an aborted run leaves the old output", async () => {
  const output = scratch("out.txt", "old");
  const run = segmentFiles([scratch("a.txt", "It rained.")], { model, output, signal: AbortSignal.abort() });
  await expect(run).rejects.toThrow(/abort/i);
  expect(readFileSync(output, "utf8")).toBe("old");
});

test("a file scores perfectly against itself, and lists of names are taken as lists", async () => {
  const gold = scratch("gold.conllu", sample("sample.conllu"));
  expect((await evaluateFiles([gold], gold)).trees.las.f1).toBe(100);
  const { boundaries } = await evaluateFiles([gold], undefined, { systems: ["intl"], condition: ["np"] });
  expect(boundaries).toMatchObject([{ system: "intl", condition: "np" }]);
});
