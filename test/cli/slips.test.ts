import { dirname } from "node:path";
import { expect, test } from "vitest";
import { chunk, load, segment } from "../../src/index.ts";
import { scratch } from "../formats/samples.ts";
import { fasila, recordsOf } from "./command.ts";

test.each([
  ["%PDF-1.4\n\xe2\xe3\n", "a PDF"],
  ["PK\x03\x04\x14\0", "an office document or a ZIP archive"],
])("a document that is not text is called what it is", (bytes, kind) => {
  const { stderr } = fasila(["segment"], Buffer.from(bytes, "latin1"));
  expect(stderr).toBe(`fasila: standard input: this is ${kind}: extract its text first\n`);
});

test("plain text is not written to a .json file", () => {
  expect(fasila(["segment", "-o", scratch("out.json")], "Hello.").stderr).toMatch(/add --to jsonl/);
});

test("a folder in place of a file is called a folder", () => {
  expect(fasila(["eval", dirname(scratch("a"))]).stderr).toMatch(/this is a folder/);
});

test("chunk takes a record's text from --field", () => {
  const { stdout } = fasila(["chunk", "--from", "jsonl", "--field", "body"], '{"body":"Hello."}\n');
  expect(recordsOf(stdout)).toMatchObject([{ chunks: [{ text: "Hello." }] }]);
});

test.each([
  [() => segment(["a"] as never), /an array/],
  [() => segment("a", "en" as never), /expected an object/],
  [() => segment("a", { model: "small" } as never), /load\("small"\)/],
  [() => chunk("a", 30 as never), /size: 500/],
  [() => chunk("a", { model: "small" as never }), /result of load/],
  [() => load({ threads: 1 } as never), /load\(undefined, options\)/],
])("the library says what to do instead: %#", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
});
