import fc from "fast-check";
import { expect, test } from "vitest";
import { formatRecord, readRecords } from "../../../src/formats/records/records.ts";
import { collect } from "../samples.ts";

const extended = async (line: string): Promise<string> =>
  formatRecord((await collect(readRecords([[line]])))[0], { sentences: [1] });

test("a record comes back with its big integers, spelling and key order", async () => {
  expect(await extended('{"b": 12345678901234567890, "1": 1.50, "sentences": [{"a": ","}], "c": "\\""}')).toBe(
    '{"b": 12345678901234567890, "1": 1.50, "c": "\\"","sentences":[1]}\n',
  );
});

test("any record gains the field and keeps the others", async () => {
  const records = fc.dictionary(fc.oneof(fc.string(), fc.constant("sentences")), fc.jsonValue());
  const property = fc.asyncProperty(records, async (record) => {
    const line = JSON.stringify(record);
    expect(JSON.parse(await extended(line))).toEqual({ ...JSON.parse(line), sentences: [1] });
  });
  await fc.assert(property, { seed: 1 });
});

test.each(["{", "[1]", "null"])("%s is refused with its line", async (line) => {
  await expect(collect(readRecords([["{}", ""], [line]], "a.jsonl"))).rejects.toThrow(
    "a.jsonl:3: expected one JSON object",
  );
});
