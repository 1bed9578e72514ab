import { execSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocks = (languages) =>
  pages.flatMap((page) =>
    Array.from(readFileSync(page, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms))
      .filter(([, language]) => languages.includes(language))
      .map(([, , code], n) => ({ page, n: n + 1, code })),
  );

/** A folder in which fasila is installed, with a file for each name that the examples use. */
const home = mkdtempSync(join(tmpdir(), "fasila-docs-"));
const env = { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined, PATH: `${join(home, "bin")}:${process.env.PATH}` };
for (const folder of ["bin", "node_modules", "corpus"]) mkdirSync(join(home, folder));
symlinkSync(resolve("."), join(home, "node_modules", "fasila"));
symlinkSync(resolve("node_modules/p-map"), join(home, "node_modules", "p-map"));
writeFileSync(join(home, "bin", "fasila"), `#!/bin/sh\nexec node "${resolve("dist/cli/main.js")}" "$@"\n`, {
  mode: 0o755,
});
const prose = "The ferry left at dawn. Nobody waved.\n";
const lines = Array.from(
  { length: 16 },
  (_, n) => `Clause ${n} applies to the tenant${n % 4 === 3 ? "." : ";"}\n`,
).join("");
const trees = readFileSync("treebanks/samples/trees.conllu");
const cues = "1\n00:00:01,000 --> 00:00:03,000\nThe ferry left at dawn.\n";
const files = {
  "article.txt book.txt manual.md corpus/a.txt": prose,
  "sentences.txt clauses.txt call.txt": lines,
  "gold.conllu system.conllu words.conllu test.conllu": trees,
  "train.conllu.gz": gzipSync(trees),
  "talk.srt episode.srt": cues,
  "talk.json": JSON.stringify({ segments: [{ start: 1, end: 3, text: " the ferry left at dawn" }] }),
  "posts.jsonl": `${JSON.stringify({ text: prose })}\n`,
  "calls.jsonl": `${JSON.stringify({ utterances: lines.trim().split("\n") })}\n`,
  "barec.csv": "ID,Sentence,Document,Source,Domain\n1,وصل القطار.,d,s,x\n",
};
for (const [names, content] of Object.entries(files))
  for (const name of names.split(" ")) writeFileSync(join(home, name), content);
cpSync("treebanks/samples", join(home, "treebanks/samples"), { recursive: true });
afterAll(() => rmSync(home, { recursive: true }));

const run = (command) => execSync(command, { cwd: home, env, encoding: "utf8", stdio: "pipe" });

test.each(blocks(["ts", "js"]))("code example $n of $page runs, and prints its comments", ({ code }) => {
  writeFileSync(join(home, "example.mjs"), code);
  const printed = Array.from(code.matchAll(/^\/\/ (.*\n)/gm), ([, line]) => line).join("");
  expect(printed, "an example must show what it prints").not.toBe("");
  expect(run("node example.mjs")).toBe(printed);
});

test.each(blocks(["console"]))("session $n of $page prints what it shows", ({ code }) => {
  for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm))
    expect(run(command.replace("npx fasila", "fasila"))).toBe(shown);
});

// The others need Python, a server, a download or a corpus.
const needsMore =
  /^fasila (train|compare|serve)|--(endpoint|tokenizer|corpora|topic-model|model my)|\.parquet|(gold|first)\.jsonl|CORPORA/;
const commands = blocks(["sh"])
  .flatMap(({ code }) => code.split("\n"))
  .filter((line) => line.startsWith("fasila ") && !needsMore.test(line));

test.each([...new Set(commands)])("%s", (command) => {
  expect(spawnSync(command, { cwd: home, env, encoding: "utf8", shell: true })).toMatchObject({ status: 0 });
});

test("every command's help ends with an example", () => {
  const names = Array.from(run("fasila --help").matchAll(/^ {2}(?!help|fasila)([a-z]+) /gm), ([, name]) => name);
  expect(names).toHaveLength(11);
  for (const name of names) expect(run(`fasila ${name} --help`)).toMatch(/Examples?:(\n {2}.*)+\n$/);
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  for (const [, file, anchor] of readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const target = file === "" ? page : join(dirname(page), file);
    expect(existsSync(target), target).toBe(true);
    if (anchor === "") continue;
    const headings = Array.from(readFileSync(target, "utf8").matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
    expect(headings).toContain(anchor);
  }
});
