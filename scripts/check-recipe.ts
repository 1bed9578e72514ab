/**
 * Runs the whole recipe on tiny corpora, from a random encoder, and uses the models in a copy of the package. They have
 * learnt nothing, so this shows only that the stages fit together.
 *
 *   npx tsx scripts/check-recipe.ts [FOLDER]
 *
 * A folder that is named is kept, so that the next run goes on from its finished stages.
 */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { BUNDLED_MODELS, BUNDLED_NAMES } from "../src/model/folder/locate.ts";
import { runPython } from "../src/training/run/python.ts";
import { writeTinyCorpora } from "./checks/tiny-corpora.ts";

const [kept] = process.argv.slice(2);
const folder = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), "fasila-recipe-"));
const [corpora, encoder, work, copy] = ["corpora", "encoder", "work", "package"].map((name) => join(folder, name));
const models = join(copy, "parser-models");
process.env.HF_HUB_OFFLINE = "1";

await writeTinyCorpora(corpora);
if (!existsSync(encoder))
  await runPython("scripts/checks/tiny_encoder.py", [join(BUNDLED_MODELS, "small", "tokenizer.json"), encoder]);

const flags = { corpora, work, encoder, "sentence-encoder": encoder, budget: 1e-5, threads: 1, install: models };
const recipe = [
  ...process.execArgv,
  "scripts/recipe.ts",
  ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
];
execFileSync(process.execPath, recipe, { stdio: "inherit" });
const again = spawnSync(process.execPath, recipe, { encoding: "utf8" });
assert.deepEqual([again.status, again.stderr], [0, ""], "a second run should find every stage finished");

for (const name of BUNDLED_NAMES) {
  const model = join(models, name);
  const files = readdirSync(model).filter((file) => file !== "model.json");
  const sha256 = (file: string) =>
    createHash("sha256")
      .update(readFileSync(join(model, file)))
      .digest("hex");
  const { checksums } = JSON.parse(readFileSync(join(model, "model.json"), "utf8"));
  assert.deepEqual(checksums, Object.fromEntries(files.map((file) => [file, sha256(file)])));
}

// The package finds its models beside its code, so this copy reads the new cascade.json and topic model.
for (const path of ["dist", "package.json"]) cpSync(path, join(copy, path), { recursive: true });
if (!existsSync(join(copy, "node_modules"))) symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
const { load, topics }: typeof import("../src/index.ts") = await import(join(copy, "dist", "index.js"));

const text = ["arabic", "english", "chinese"]
  .map((name) => readFileSync(`treebanks/samples/${name}.txt`, "utf8"))
  .join("\n");
const lettersOf = (parts: { text: string }[]): string =>
  parts.map((part) => part.text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase()).join("");
const letters = lettersOf([{ text }]);

for (const name of [...BUNDLED_NAMES, "default"]) {
  const model = await load(name, { threads: 1 });
  assert.equal(lettersOf(await model.segment(text)), letters, `${name} segments`);
  // medium only finds boundaries.
  if (name !== "medium") {
    const segments = await model.segment(text, { punctuate: true });
    assert.equal(
      lettersOf(segments.map(({ punctuated = "" }) => ({ text: punctuated }))),
      letters,
      `${name} punctuates`,
    );
    const { sentences } = await model.parse(text);
    assert.equal(lettersOf(sentences), letters, `${name} parses`);
    for (const { words } of sentences) assert.equal(words.filter(({ head }) => head === 0).length, 1);
  }
  await model.close();
}
assert.equal(lettersOf(await topics(text.split(/\n+/).filter(Boolean))), letters);

console.log("The recipe's models segment, punctuate, parse and find topics");
if (!kept) rmSync(folder, { recursive: true });
