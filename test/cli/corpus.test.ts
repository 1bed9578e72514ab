import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { sample, scratch } from "../formats/samples.ts";
import { fasila, started } from "./command.ts";

function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = scratch("corpus");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function contentsOf(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => name !== ".fasila.jsonl" && statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

test("a folder is mirrored, and a bad file is reported while the rest go on", () => {
  const input = folderOf({
    "a.txt": "A",
    "a.md": "M",
    "deep/b.md": "B",
    "bad.txt": Uint8Array.of(0xff),
    ".git/c": "C",
  });
  const output = join(input, "out");
  const { status, stderr } = fasila(["segment", input, "-o", output]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^fasila: .*bad.txt:1: this is not valid UTF-8.*\n.*: 3 written, 0 already done, 1 failed\n$/);
  expect(contentsOf(output)).toEqual({ "a.txt.txt": "A\n", "a.md.txt": "M\n", [join("deep", "b.txt")]: "B\n" });

  writeFileSync(join(input, "bad.txt"), "Mended");
  writeFileSync(join(input, "a.md"), "Changed");
  expect(fasila(["segment", input, "-o", output])).toMatchObject({
    status: 0,
    stderr: `fasila: ${output}: 2 written, 2 already done, 0 failed\n`,
  });
  expect(contentsOf(output)).toMatchObject({ "bad.txt": "Mended\n", "a.md.txt": "Changed\n" });
});

test("other options do the files again", () => {
  const [input, output] = [folderOf({ "a.txt": "the end of\nthe road" }), scratch("out")];
  fasila(["segment", input, "-o", output]);
  fasila(["segment", input, "-o", output, "--newlines", "split"]);
  expect(contentsOf(output)).toEqual({ "a.txt": "the end of\nthe road\n" });
});

test("a file that no run wrote is never overwritten", () => {
  const folder = folderOf({ "a.txt": "One. Two." });
  const { status, stderr } = fasila(["segment", join(folder, "a.txt"), "-o", folder]);
  expect([status, contentsOf(folder)]).toEqual([1, { "a.txt": "One. Two." }]);
  expect(stderr).toContain("is not from an earlier run");
});

test("a killed run goes on without repeating or losing a file", async () => {
  const long = "Rain\n\n".repeat(5000);
  const [input, output] = [folderOf({ "first.txt": "Sun", "long.txt": long }), scratch("out")];
  const child = started(["segment", input, "-o", output]);
  const journal = join(output, ".fasila.jsonl");
  while (!existsSync(journal) || !readFileSync(journal, "utf8").includes("stamp")) await setTimeout(2);
  child.kill("SIGKILL");
  await once(child, "close");
  const { ino, mtimeMs } = statSync(join(output, "first.txt"));

  expect(fasila(["segment", input, "-o", output]).status).toBe(0);
  expect(statSync(join(output, "first.txt"))).toMatchObject({ ino, mtimeMs });
  expect(contentsOf(output)).toEqual({ "first.txt": "Sun\n", "long.txt": "Rain\n".repeat(5000) });
});

test("one input's result is not replaced by another's of the same name, even once the first is gone", () => {
  const [years, output] = [folderOf({ "2023/jan.txt": "Snow", "2024/jan.txt": "Rain" }), scratch("out")];
  fasila(["segment", join(years, "2023"), "-o", output]);
  rmSync(join(years, "2023"), { recursive: true });
  const { status, stderr } = fasila(["segment", join(years, "2024"), "-o", output]);
  expect([status, contentsOf(output)]).toEqual([1, { "jan.txt": "Snow\n" }]);
  expect(stderr).toMatch(/is the result for .*2023.jan.txt/);
});

test("a corrected output outlasts its input being touched, moved or changed", () => {
  const [input, output] = [folderOf({ "old/a.txt": "Sun" }), scratch("out")];
  fasila(["segment", join(input, "old"), "-o", output]);
  writeFileSync(join(output, "a.txt"), "Corrected\n");
  utimesSync(join(input, "old", "a.txt"), 1, 1);
  renameSync(join(input, "old"), join(input, "new"));
  const again = () => fasila(["segment", join(input, "new"), "-o", output]);
  expect(again()).toMatchObject({ status: 0, stderr: expect.stringContaining("1 already done") });
  writeFileSync(join(input, "new", "a.txt"), "Moon");
  expect(again()).toMatchObject({ status: 1, stderr: expect.stringContaining("has been edited") });
  expect(contentsOf(output)).toEqual({ "a.txt": "Corrected\n" });
});

test("an output keeps its name when a file that differs only in extension arrives", () => {
  const [input, output] = [folderOf({ "jan.txt": "Snow" }), scratch("out")];
  fasila(["segment", input, "-o", output]);
  writeFileSync(join(input, "jan.md"), "Ice");
  expect(fasila(["segment", input, "-o", output]).status).toBe(0);
  expect(contentsOf(output)).toEqual({ "jan.txt": "Snow\n", "jan.md.txt": "Ice\n" });
});

test("linked files and folders are read, but no link that leads back up", () => {
  const [root, output] = [folderOf({ "in/a.txt": "Sun", "more/c.txt": "Moon" }), scratch("out")];
  const input = join(root, "in");
  symlinkSync(root, join(input, "up"));
  symlinkSync(input, join(root, "more", "back"));
  symlinkSync(join(root, "more"), join(input, "more"));
  symlinkSync(join(input, "a.txt"), join(input, "b.txt"));
  expect(fasila(["segment", input, "-o", output]).status).toBe(0);
  expect(contentsOf(output)).toEqual({ "a.txt": "Sun\n", "b.txt": "Sun\n", [join("more", "c.txt")]: "Moon\n" });
});

test("a folder written by 0.1.0 is taken over, and what may have been corrected in it is kept aside", () => {
  const input = folderOf({ "a.txt": "Sun", "b.txt": "Moon" });
  const output = folderOf({ ".fasila.jsonl": sample("journal-1.jsonl"), "a.txt": "Sun\n", "b.txt": "Corrected\n" });
  expect(fasila(["segment", input, "-o", output]).status).toBe(0);
  const spared = join(".fasila-replaced", "b.txt");
  expect(contentsOf(output)).toEqual({ "a.txt": "Sun\n", "b.txt": "Moon\n", [spared]: "Corrected\n" });
  expect(fasila(["segment", input, "-o", output]).stderr).toContain("0 written, 2 already done");
});
