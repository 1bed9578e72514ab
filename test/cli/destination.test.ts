import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { sample, scratch } from "../formats/samples.ts";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const FILES = {
  "g.conllu": sample("sample.conllu"),
  "g.conll": sample("sample.conllu"),
  "x.csv": "ID,Sentence,Document,Level\n1,Go.,d,7\n",
  "r.jsonl": '{"sentences":["Go."],"url":"u"}\n',
  "a.txt": "=1+1\n",
  log: "earlier\n",
};

/** Runs a shell line among FILES, with `f` for the command. */
function shell(line: string) {
  const cwd = dirname(scratch("any"));
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
  const env = { ...process.env, NODE: process.execPath, MAIN: main };
  const { status, stderr } = spawnSync("sh", ["-c", `f() { "$NODE" "$MAIN" "$@"; }; ${line}`], {
    cwd,
    env,
    encoding: "utf8",
  });
  return { status, stderr, read: (name: string) => readFileSync(join(cwd, name), "utf8") };
}

describe.skipIf(process.platform === "win32")("an output", () => {
  test.each([
    "f eval g.conllu g.conllu -o g.conllu",
    "ln -s g.conllu link; f stats g.conllu -o link",
    "f convert x.csv -o x.csv",
    "f convert --from csv -o x.csv < x.csv",
    "f convert r.jsonl -o r.jsonl",
    "f convert r.jsonl --predictions x.csv -o x.csv",
    "f convert g.conllu --variant flat -o g.conllu",
    "f segment g.conllu -o g.conllu",
    "f topics g.conllu -o g.conllu",
    "f chunk a.txt -o a.txt",
    "f adapt a.txt -o a.txt",
    "f segment . -o a.txt",
    "f segment a.txt >> a.txt",
  ])("that would spoil an input is refused: %s", (line) => {
    const { status, stderr, read } = shell(line);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^fasila: .*is also the output.*\n$/)]);
    for (const [name, content] of Object.entries(FILES)) expect(read(name)).toBe(content);
  });

  test.each(["f segment a.txt --to lines -o t.tsv", "f chunk a.txt -o t.csv"])(
    "that is no table is not named as one: %s",
    (line) => {
      expect(shell(line)).toMatchObject({ status: 1, stderr: expect.stringContaining("not a table") });
    },
  );

  test("of topics as a table has its formulas guarded", () => {
    const { read } = shell("f topics a.txt --from lines --method c99 -o t.csv");
    expect(read("t.csv")).toBe("File,Document,Topic,Speaker,Utterance\na.txt,,1,,'=1+1\n");
  });

  test("keeps all of the CoNLL-U in a .conll file", () => {
    const { status, read } = shell("f convert g.conll -o h.conll");
    expect([status, read("h.conll")]).toEqual([0, FILES["g.conll"]]);
  });

  test.each(["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"])("is appended by -o %s", (output) => {
    expect(shell(`f convert x.csv --to lines -o ${output}`).read("log")).toBe("earlier\nGo.\n");
  });

  test.runIf(existsSync("/dev/full")).each([
    ["f segment --model small a.txt > /dev/full", "standard output"],
    ["f stats g.conllu > /dev/full", "standard output"],
    ["f convert g.conllu -o /dev/full", "/dev/full"],
  ])("that fails says so in one line: %s", (line, name) => {
    expect(shell(line)).toMatchObject({ status: 1, stderr: `fasila: ${name}: no space left on device\n` });
  });

  test("that is cut short in its last write is not taken for whole", () => {
    const { status, stderr } = shell("ulimit -f 1; f convert g.conllu > out");
    expect([status, stderr]).toEqual([1, "fasila: standard output: file too large\n"]);
  });
});
