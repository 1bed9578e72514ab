import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { load } from "../../src/pipeline/load.ts";
import { samplePath, scratch } from "../formats/samples.ts";
import { fasila, linesOf, recordsOf, started } from "./command.ts";

const TEXT = "The ferry 🚢 left the\nharbour at dawn. Nobody spoke.\n\n今天下雨了。我们没有出门。\n\nوصلنا مساء.\n";
const small = await load("small");

test("prints one sentence a line, with wrapped lines joined", () => {
  expect(linesOf(fasila(["segment"], TEXT).stdout)).toEqual([
    "The ferry 🚢 left the harbour at dawn.",
    "Nobody spoke.",
    "今天下雨了。",
    "我们没有出门。",
    "وصلنا مساء.",
  ]);
});

test("JSON Lines has the library's sentences, under the same options and on any number of threads", async () => {
  const text = TEXT.repeat(200);
  const expected = await small.segment(text, { offsets: "codepoints", newlines: "split" });
  for (const threads of ["1", "3"]) {
    const flags = ["--to", "jsonl", "--offsets", "codepoints", "--newlines", "split", "--threads", threads];
    expect(recordsOf(fasila(["segment", ...flags], text).stdout)).toEqual(expected);
  }
});

test("records come back whole and in order", async () => {
  const texts = Array.from({ length: 1500 }, (_, i) => (i % 500 === 1 ? TEXT.repeat(50) : i % 7 ? `Note ${i}.` : ""));
  const given = texts.map((text, i) => `{"id": 9007199254740993${i}, "body": ${JSON.stringify(text)}, "x": 1.0`);
  const input = given.map((line) => `${line}}\r\n`).join("");
  const { stdout } = fasila(["segment", "--from", "jsonl", "--to", "jsonl", "--field", "body"], input);
  const sentences = await Promise.all(texts.map((text) => small.segment(text)));
  expect(linesOf(stdout)).toEqual(given.map((line, i) => `${line},"sentences":${JSON.stringify(sentences[i])}}`));
});

test("given tokens get one label each", () => {
  const tokens = ["Dr.Ng", "left", "early", ".", "\n", "It", "rained", "."];
  const row = `${JSON.stringify({ doc_id: "d1", tokens })}\n`;
  expect(fasila(["segment", "--from", "araseg", "--to", "predictions"], row).stdout).toMatch(
    /^Document ID,Prediction\r?\nd1,00010001\r?\n$/,
  );
  expect(recordsOf(fasila(["segment", "--from", "jsonl", "--to", "jsonl"], row).stdout)).toMatchObject([
    { tokens, prediction: [0, 0, 0, 1, 0, 0, 0, 1] },
  ]);
  const { stdout } = fasila(["segment", "--from", "tokens", "--to", "labels"], "We\nleft\nearly\n.\nIt\nrained\n.\n");
  expect(stdout).toBe("We\t0\nleft\t0\nearly\t0\n.\t1\nIt\t0\nrained\t0\n.\t1\n");
});

test("subtitles give sentences with times", () => {
  expect(recordsOf(fasila(["segment", samplePath("sample.srt")]).stdout)).toMatchObject([
    { text: "We left the café at nine.", startTime: 1 },
    { text: "Then it began to rain.", endTime: 6.5 },
  ]);
});

test.each([
  [["--lookahead", "2"], "We left early. Then it began to ", "We left early."],
  [["--from", "jsonl"], '{"text":"We left early."}\n', "We left early."],
])("with %j, a sentence comes out while the input is still open", async (flags, input, expected) => {
  const child = started(["segment", ...flags]);
  child.stdin.write(input);
  expect(await once(createInterface(child.stdout), "line")).toEqual([expected]);
});

test("reads UTF-16 by its mark, and Windows-1256 once it is named", () => {
  expect(fasila(["segment"], Buffer.from("\ufeffسلام\r\n", "utf16le")).stdout).toBe("سلام\n");
  const bytes = Uint8Array.of(0xd3, 0xe1, 0xc7, 0xe3);
  expect(fasila(["segment"], bytes)).toMatchObject({ status: 1, stderr: expect.stringContaining("--encoding") });
  expect(fasila(["segment", "--encoding", "windows-1256"], bytes).stdout).toBe("سلام\n");
});

test("blank text gives nothing", () => {
  expect(fasila(["segment"], " \n\n")).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test.each([
  [["missing.txt"], "fasila: missing.txt: no such file or directory\n"],
  [["--min-length", "9", "--max-length", "3"], "fasila: minLength is more than maxLength\n"],
  [["--model", samplePath("")], expect.stringMatching(/^fasila: .*: not a whole model folder: .*\n$/)],
  [["--sideways"], "error: unknown option '--sideways'\n"],
])("%j is refused in one line", (args, stderr) => {
  expect(fasila(["segment", ...args], "Text.")).toMatchObject({ status: 1, stdout: "", stderr });
});

test("a broken record ends the run at once, after the records before it", async () => {
  const child = started(["segment", "--from", "jsonl"]);
  child.stdin.write('{"text":"Fine."}\n{"text":7}\n');
  expect(await Promise.all([readAll(child.stdout), readAll(child.stderr), once(child, "close")])).toEqual([
    "Fine.\n",
    `fasila: standard input:2: the record's "text" is not a string\n`,
    [1, null],
  ]);
});

test("-o may name the input, which a failure leaves as it was", () => {
  const path = scratch("notes.txt", "We left early. It rained.");
  expect(fasila(["segment", path, "missing.txt", "-o", path]).status).toBe(1);
  expect(readFileSync(path, "utf8")).toBe("We left early. It rained.");
  expect(fasila(["segment", path, "-o", path]).status).toBe(0);
  expect(readFileSync(path, "utf8")).toBe("We left early.\nIt rained.\n");
});

test("a closed pipe ends quietly", async () => {
  const child = started(["segment"]);
  child.stdin.end(TEXT.repeat(3000));
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([readAll(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});
