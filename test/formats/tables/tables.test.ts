import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocuments, writeDocuments } from "../../../src/formats/documents.ts";
import { formatRow, readTable } from "../../../src/formats/tables/csv.ts";
import { scratch } from "../samples.ts";

const cellsOf = async (table: string): Promise<string[]> =>
  (await readTable([table], { required: ["ID", "Sentence"] })).map(({ cells }) => cells.Sentence);
const tsv = (cells: string[], header = "ID\tSentence"): string =>
  `${header}\n${cells.map((cell, i) => `${i}\t${cell}\n`).join("")}`;

test.each([
  [['"Go now.', "It is late.", 'Hurry up."']],
  [['He said "go" to me.']],
  [['"Go," he said.']],
  [['"Go now."', "Yes, sir."]],
])("in plain TSV a quotation mark is text: %j", async (cells) => {
  expect(await cellsOf(tsv(cells))).toEqual(cells);
});

test.each([
  ["pandas", tsv(['"He said ""go""."', "Yes, sir."]), ['He said "go".', "Yes, sir."]],
  ["Excel", tsv(['"Yes, sir."', "Go."]), ["Yes, sir.", "Go."]],
  ["R", tsv(['"Go."'], '"ID"\t"Sentence"'), ["Go."]],
  ["any, with a line break", tsv(['"Go\nnow."']), ["Go\nnow."]],
])("TSV as quoted by %s", async (_, table, cells) => {
  expect(await cellsOf(table)).toEqual(cells);
});

test("a line's number counts the title above the header", async () => {
  await expect(cellsOf(`"A title\n\n${tsv(["a\tb"])}`)).rejects.toThrow("line 4: expected 2 columns, found 3");
});

test(".tsv is written with tabs", async () => {
  const path = scratch("a.tsv");
  await writeDocuments(path, readDocuments(scratch("a.txt", "Yes, sir.")));
  expect(readFileSync(path, "utf8")).toBe("ID\tSentence\tDocument\tSource\tDomain\n1\tYes, sir.\t1\t\t\n");
});

test.each([",", "\t"])("any cell comes back, and none could be run as a formula: %j", async (separator) => {
  const cell = fc.string({ unit: fc.constantFrom(..."a=-'\", ;\t") }).map((text) => `${text}z`);
  const property = fc.asyncProperty(fc.array(cell), async (cells) => {
    const rows = [["ID", "Sentence"], ...cells.map((text) => ["1", text])];
    const table = rows.map((row) => formatRow(row, separator)).join("");
    expect(table).not.toMatch(/(\n1,|\t) *[=-]/);
    expect((await cellsOf(table)).map((text) => text.trim())).toEqual(cells.map((text) => text.trim()));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
