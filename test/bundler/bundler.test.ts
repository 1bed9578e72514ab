import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

/** A project that has the package installed, and a bundle of a program in it. */
async function bundle(contents: string, format: "cjs" | "esm", external: string[] = []) {
  const project = mkdtempSync(join(tmpdir(), "fasila-bundle-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  const link = join(project, "node_modules", "fasila");
  mkdirSync(join(link, ".."));
  symlinkSync(resolve("."), link, "junction");
  const outfile = join(project, "out", format === "cjs" ? "app.cjs" : "app.mjs");
  const stdin = { contents, resolveDir: project };
  const { warnings } = await build({ stdin, bundle: true, platform: "node", format, outfile, external });
  expect(warnings).toEqual([]);
  return { link, run: () => spawnSync(process.execPath, [outfile], { cwd: tmpdir(), encoding: "utf8" }) };
}

const PROGRAM = `
  import { segment } from "fasila";
  import { FasilaTextSplitter } from "fasila/langchain";
  segment("It is late. We should go.").then(({ length }) => console.log(length, FasilaTextSplitter.lc_name()));`;

test.each([
  ["cjs", []],
  ["esm", []],
  ["esm", ["fasila"]],
] as const)("an esbuild bundle as %s runs, with %j external", async (format, external) => {
  const { run } = await bundle(PROGRAM, format, [...external]);
  expect(run()).toMatchObject({ status: 0, stdout: "2 FasilaTextSplitter\n", stderr: "" });
});

test("a bundle that is shipped without the package names the setting", async () => {
  const { link, run } = await bundle(PROGRAM, "cjs");
  rmSync(link);
  expect(run().stderr).toMatch(/^Error: fasila cannot run .*--external:fasila.*serverExternalPackages/m);
});

test("src/bundler/index.ts lists every export of src/index.ts", async () => {
  const { run } = await bundle('import * as all from "fasila"; console.log(JSON.stringify(Object.keys(all)));', "esm");
  expect(JSON.parse(run().stdout).sort()).toEqual(Object.keys(await import("../../src/index.ts")).sort());
});
