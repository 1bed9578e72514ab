import { mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { documentOfTexts, sentencesOfParagraphs } from "../../src/document/assemble.ts";
import { adapt, load } from "../../src/index.ts";
import { improves } from "../../src/training/adapt.ts";
import { takeExamples } from "../../src/training/examples.ts";
import { fasila } from "../cli/command.ts";
import { scratch } from "../formats/samples.ts";

const subjects = ["The tenant", "The owner", "Each guest", "A driver", "The clerk", "Every member"];
const duties = [
  "shall pay the rent",
  "must lock the gate",
  "may use the garden",
  "shall keep the records",
  "must report any damage",
];
const clauses = subjects.flatMap((subject, s) =>
  duties.map(
    (duty, d) => `${d % 3 ? subject.toLowerCase() : subject} ${duty}${(s + d) % 5 === 4 || d % 3 === 2 ? "." : ";"}`,
  ),
);
const documents = (sentences) => [documentOfTexts(sentencesOfParagraphs([sentences]))];

test("an adapter learns that semicolons end sentences, and only its own model takes it", async () => {
  const text = "The pilot checks the fuel; the crew closes the doors; the tower clears the runway.";
  const { adapter, before, after } = await adapt(documents(clauses), "small");
  expect(after.errors).toBeLessThan(before.errors / 2);

  const file = join(mkdtempSync(join(tmpdir(), "fasila-adapter-")), "adapter.json");
  writeFileSync(file, JSON.stringify(adapter));
  expect(await (await load("small")).segment(text)).toHaveLength(1);
  expect(await (await load("small", { adapter: file })).segment(text)).toHaveLength(3);
  await expect(load(undefined, { adapter: file })).rejects.toThrow(/made for the model small .* not for default/);
});

test("too few examples are refused", async () => {
  await expect(adapt(documents(clauses.slice(0, 3)), "small")).rejects.toThrow(
    /at least 12 sentences, and there are 3/,
  );
});

test("the command does not write over its examples, even through a link", () => {
  const examples = scratch("examples.txt", clauses.join("\n"));
  symlinkSync(examples, `${examples}.json`);
  expect(fasila(["adapt", examples, "-o", `${examples}.json`]).stderr).toMatch(/is also the output/);
});

test("an adapter whose F1 fell is not recommended, though it makes fewer errors", () => {
  // Of 10 boundaries: all found with 8 false ones, against 3 found with none false.
  expect(improves({ f1: 71.4, errors: 8 }, { f1: 46.2, errors: 7 })).toBe(false);
  expect(improves({ f1: 46.2, errors: 7 }, { f1: 94.7, errors: 1 })).toBe(true);
});

test("the command shows progress, and its adapter does not depend on --threads", () => {
  const examples = scratch("examples.txt", clauses.join("\n"));
  const [one, two] = ["1", "2"].map((threads) => fasila(["adapt", examples, "-o", "-", "--threads", threads]));
  expect(one.stderr).toMatch(/reading the examples.*Use it with --adapter/s);
  expect(JSON.parse(two.stdout)).toEqual(JSON.parse(one.stdout));
});

test("an adapter is fitted again from its own examples, for its own model or another", async () => {
  const examples = scratch("examples.txt", `${clauses.slice(0, 20).join("\n")}\n\n${clauses.slice(20).join("\n")}`);
  const first = JSON.parse(fasila(["adapt", examples, "-o", "-"]).stdout);
  expect(first.format).toBe(2);
  expect(JSON.stringify((await adapt(first)).adapter)).toBe(JSON.stringify(first));

  const saved = scratch("old.json", `\uFEFF${JSON.stringify(first, null, 2)}\r\n`);
  const again = fasila(["adapt", saved, "-o", "-", "--model", "test/fixtures/released/model"]);
  expect(JSON.parse(again.stdout)).toMatchObject({ model: "tiny", examples: first.examples });
  await expect(adapt(JSON.parse(again.stdout))).rejects.toThrow(/made for tiny, which is not bundled/);
});

test("an adapter of format 1 cannot be fitted again, and says why", () => {
  const { status, stderr } = fasila(["adapt", "test/fixtures/released/adapter-small.json", "-o", "-"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/adapter-small.json: .* does not hold its examples/)]);
});

test("an adapter keeps only the examples that were read", async () => {
  const [document] = documents(Array.from({ length: 100 }, () => clauses).flat());
  const { examples, blocks, truncated } = await takeExamples([document]);
  const end = blocks.at(-1).block.ends.at(-1);
  expect(truncated).toBe(true);
  expect(examples).toEqual([
    { text: document.text.slice(0, end), ends: document.sentences.flatMap((s) => (s.end <= end ? s.end : [])) },
  ]);
});
