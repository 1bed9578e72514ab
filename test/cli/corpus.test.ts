import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { scratch } from "../formats/samples.ts";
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
