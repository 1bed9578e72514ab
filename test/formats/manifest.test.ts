import { join } from "node:path";
import { expect, test } from "vitest";
import { bundledSets, findSet, readManifest, splitFiles } from "../../src/formats/manifest.ts";
import { scratch } from "./samples.ts";

test("no set is named twice, and no non-commercial one is open", () => {
  const sets = bundledSets();
  expect(new Set(sets.map(({ name, kind }) => `${kind} ${name}`)).size).toBe(sets.length);
  expect(sets.filter(({ open, licence }) => open && /\bNC\b/.test(licence))).toEqual([]);
});

test("a name and a kind give a split's files", () => {
  expect(splitFiles(findSet("ar-bible", ["topics"]), "dev", "data")).toEqual([
    join("data", "open/topics/ar-bible/dev.jsonl.gz"),
  ]);
  expect(() => splitFiles(findSet("ar-quran", ["sentences"]), "test", "data")).toThrow("no test split, only train");
  expect(() => findSet("nothing", ["sentences"])).toThrow(/no data set .* ar-barec/);
});

test("a faulty manifest is refused with the field", () => {
  expect(() => readManifest(scratch("m.json", '{"version":2,"sets":[]}'))).toThrow("m.json: version");
});
