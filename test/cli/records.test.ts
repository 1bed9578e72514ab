import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { block, scratch } from "../formats/samples.ts";
import { fasila } from "./command.ts";

const RECORD = '{"id": 1234567890123456789, "text": "Go home.", "tokens": ["go", "ho", "##me"]}\n';

test.each([
  [["--to", "conllu"], "# newdoc id = 1234567890123456789\n"],
  [["--to", "csv"], "\n1,Go home.,1234567890123456789,"],
  [["--to", "tokens"], "Go\nhome\n.\n"],
  [["--to", "predictions"], "\n1234567890123456789,001\n"],
  [["--to", "araseg", "--field", "text"], '"tokens":["Go","home","."]'],
])("a record's id is exact, and a tokenizer's tokens do not displace its text: %j", (flags, expected) => {
  expect(fasila(["segment", "--from", "jsonl", ...flags], RECORD).stdout).toContain(expected);
});

test("tokens that spell a record's text are the ones that get labels", () => {
  const record = '{"text": "Go home.", "tokens": ["Go", "home."]}\n';
  expect(fasila(["segment", "--from", "jsonl", "--to", "labels"], record).stdout).toBe("Go\t0\nhome.\t1\n");
});

test("Parquet's rows are records", () => {
  const columnData = [
    { name: "id", data: [1234567890123456789n] },
    { name: "text", data: ["Go home."] },
  ];
  const path = scratch("a.parquet", new Uint8Array(parquetWriteBuffer({ columnData })));
  expect(fasila(["segment", path, "--to", "jsonl"]).stdout).toContain(
    '{"id":1234567890123456789,"text":"Go home.","sentences":[{"text":"Go home.",',
  );
});

test.each(["segment", "parse"])("%s replaces its own sentences in a record, and nobody else's", (task) => {
  const run = (record: string, ...flags: string[]) =>
    fasila([task, "--from", "jsonl", "--to", "jsonl", ...flags], record);
  const own = run('{"text":"Go home."}').stdout;
  expect(run(own)).toMatchObject({ status: 0, stdout: own });
  const gold = '{"text":"Go home.","sentences":["Go","home."]}';
  expect(run(gold)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("--into") });
  expect(JSON.parse(run(gold, "--into", "found").stdout)).toEqual({
    ...JSON.parse(gold),
    found: JSON.parse(own).sentences,
  });
});

test("chunk reads a treebank's text, and not its columns", () => {
  const { stdout } = fasila(["chunk", scratch("a.conllu", block("# newdoc id = d", "1 Go", "2 home."))]);
  expect(JSON.parse(stdout)).toMatchObject({ document: "d", text: "Go home." });
});

test("a wrapped Chinese line is joined without a space", () => {
  expect(fasila(["segment", "--newlines", "ignore"], "我们今天\n去北京。\n").stdout).toBe("我们今天去北京。\n");
});
