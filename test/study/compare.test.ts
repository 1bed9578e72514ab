import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import type { Results } from "../../src/study/results/results.ts";
import { sample, scratch } from "../formats/samples.ts";
import { corpusOf, paragraphsOf, places } from "./corpus.ts";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const TRAINER = fileURLToPath(new URL("../training/mock-trainer.mjs", import.meta.url));
const TESTED = places("C", 6);

/** A folder with three splits, and the command run inside it. */
function study() {
  const cwd = dirname(scratch("train.jsonl", corpusOf(places("A", 6))));
  const write = (name: string, text: string): void => writeFileSync(join(cwd, name), text);
  const read = (name: string): string => readFileSync(join(cwd, name), "utf8");
  write("dev.jsonl", corpusOf(places("B", 2)));
  write("test.jsonl", corpusOf(TESTED));
  write("jobs", "");
  const files = "--train train.jsonl --dev dev.jsonl --test test.jsonl --out out --model small --threads 1";
  const run = (flags: string, more: string[] = [], env = {}) =>
    new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd, env: { ...process.env, FASILA_PYTHON: TRAINER, JOB_LOG: "jobs", ...env } };
      execFile(
        process.execPath,
        [MAIN, "compare", ...`${files} ${flags}`.split(" "), ...more],
        options,
        (error, stdout, stderr) => resolve({ failed: error !== null, stdout, stderr }),
      );
    });
  const results = (): Results => JSON.parse(read("out/results.json"));
  const f1 = (): Record<string, number> =>
    Object.fromEntries(results().scores.map((own) => [`${own.system} ${own.condition}`, own.f1]));
  const jobs = () =>
    read("jobs")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { cwd, write, read, run, results, f1, jobs };
}

test("baselines, a command and a prediction file get the scores worked out by hand", async () => {
  const { run, write, f1, results } = study();
  write("perfect-np.txt", TESTED.flatMap(paragraphsOf).flat().join("\n"));
  const echo = `echo="${process.execPath}" -e "process.stdin.pipe(process.stdout)"`;
  const more = ["--command", echo, "--command", "broken=exit 3", "--predictions", "perfect=perfect-{condition}.txt"];
  const { stdout } = await run("--systems paragraphs,punctuation --condition pa,np", more);
  // Of six boundaries, paragraphs give two, the document's end one, and the rule misses only the heading's.
  expect(f1()).toEqual({
    ...{ "paragraphs pa": 50, "punctuation pa": 90.91, "punctuation np": 90.91 },
    ...{ "echo pa": 50, "echo np": 28.57, "perfect np": 100 },
  });
  expect(results().notRun).toEqual([{ system: "broken", conditions: ["pa", "np"], reason: "it ended with status 3" }]);
  expect(stdout).toMatch(/^punctuation +90\.9 \[90\.9, 90\.9\] +90\.9 \[90\.9, 90\.9\] +90\.9$/m);
});

test.each([
  ["--test nowhere.jsonl", {}, "nowhere.jsonl: no such file or directory"],
  ["--test train.jsonl", {}, "train.jsonl: it overlaps train.jsonl in 6 of its 6 documents"],
  ["--seeds 1", { FASILA_PYTHON: undefined, PATH: "" }, "training needs uv"],
  ["--init ./nowhere", {}, "./nowhere: no such model"],
  ["--init small", {}, "small has learnt flat-orig"],
  ["--predictions mine=nowhere.txt", {}, "nowhere.txt: no such file or directory"],
  ["--predictions intl=test.jsonl", {}, "the name intl is taken"],
  ["--analyses downstream", {}, "needs trees on every test document"],
  ["--llm tiny", {}, "needs an endpoint"],
  ["--systems flat-typo", {}, "--systems[0]: expected "],
])("%s is refused in one line before anything is written", async (flags, env, message) => {
  const { run, cwd } = study();
  const { failed, stderr } = await run(flags, [], env);
  expect([failed, stderr.split("\n").length, existsSync(join(cwd, "out"))]).toEqual([true, 2, false]);
  expect(stderr).toContain(message);
});

test("someone else's results.json is not replaced", async () => {
  const { run, cwd, write, read } = study();
  mkdirSync(join(cwd, "out"));
  write("out/results.json", "mine");
  expect((await run("--systems intl")).stderr).toContain("name another folder");
  expect(read("out/results.json")).toBe("mine");
});

test("a study that stops goes on with the runs that are left, and changed data is trained on anew", async () => {
  const { run, jobs, write, results } = study();
  const flags = "--systems flat-none,classifier --condition np --seeds 2 --steps 3";
  expect((await run(flags, [], { FAIL_AFTER: "3" })).stderr).toContain("fasila: Python failed: out of memory");
  expect((await run(flags)).failed).toBe(false);
  expect(jobs().map(({ network, seed, fresh, noise }) => [network.classifier, seed, fresh, noise])).toEqual([
    [false, 1, true, 0],
    [false, 2, true, 0],
    [true, 1, true, 0],
    [true, 2, true, 0],
  ]);
  expect(results().comparisons).toMatchObject([{ system: "flat-none", against: "classifier", difference: 0 }]);
  write("train.jsonl", corpusOf(places("D", 6)));
  await run(`${flags} --seeds 1`);
  expect(jobs()).toHaveLength(6);
});

test("a corpus without trees gets silver ones, and each run reads only its own condition", async () => {
  const { run, jobs, results } = study();
  await run("--systems flat-orig --condition pa,nopnx-np --seeds 1 --steps 1");
  const [pa, bare] = jobs().map(({ train }) => readFileSync(train[0].file, "utf8"));
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  expect(
    [pa, bare].map((text) => [/\t0\troot\t/g, /^# newpar/gm, /^\d+\t[.?]\t/gm].map((own) => count(text, own))),
  ).toEqual([
    [36, 12, 30],
    [36, 6, 0],
  ]);
  expect(results().training?.trees).toBe("silver, from the model small");
});

test("curves and genres train again on parts of the data", async () => {
  const { run, jobs, results } = study();
  await run("--systems classifier --condition np --seeds 1 --steps 1 --analyses all --shares 30");
  expect(jobs().map(({ train }) => readFileSync(train[0].file, "utf8").split("\n").length - 1)).toEqual([
    6, 2, 3, 3, 3, 3,
  ]);
  expect(results().curves?.points.map(({ share }) => share)).toEqual([30, 100]);
  expect(results().genres?.effects.map(({ genre, documents }) => [genre, documents])).toEqual([
    ["news", 3],
    ["tales", 3],
  ]);
});

test("a test set with trees is parsed downstream, between no segmentation and the gold one", async () => {
  const { run, write, results } = study();
  write("test.conllu", sample("sample.conllu"));
  await run("--test test.conllu --systems none --condition np --predictions perfect=test.conllu");
  const [none, perfect, gold] = results().downstream?.scores ?? [];
  expect(none.sentences).toBeLessThan(gold.sentences);
  expect(perfect).toEqual({ ...gold, segmentation: "perfect" });
});

test("an endpoint that fails gets no score and shows no key; later, only the missing replies are asked for", async () => {
  let [requests, failsFrom] = [0, 3];
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const content = messages[messages.length - 1].content.replace(/([.?]) /g, "$1\n");
    if (++requests >= failsFrom) response.writeHead(401).end(`bad ${request.headers.authorization}`);
    else response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const { run, read, f1 } = study();
  const flags = `--systems none --condition np --llm tiny --endpoint http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const { stdout, stderr } = await run(flags, [], { FASILA_API_KEY: "sesame" });
  expect(stdout).toMatch(/Not run: tiny \(np\): .*answered 401/);
  expect(stdout + stderr + read("out/results.json") + read("out/report.html")).not.toContain("sesame");
  expect(f1()).toEqual({});
  [requests, failsFrom] = [0, Infinity];
  await run(flags);
  expect([requests, f1()]).toEqual([4, { "tiny np": 90.91 }]);
});

test("the report fetches nothing, and a genre's name stays text in it", async () => {
  const { run, write, read } = study();
  write("test.jsonl", corpusOf(TESTED).replaceAll("news", "<img src=x>"));
  await run("--systems baselines");
  const page = read("out/report.html");
  expect(page).toContain("&lt;img src=x&gt;");
  expect(page).not.toMatch(/<img|<script|<link|https?:|NaN|undefined/);
});

test("a model is scored again once its threshold is edited", async () => {
  const { cwd, run, read, write, f1 } = study();
  cpSync(fileURLToPath(new URL("../../parser-models/small", import.meta.url)), join(cwd, "mine"), { recursive: true });
  const scored = async (): Promise<number> => {
    await run("--systems model --condition np --model ./mine");
    return f1()["model np"];
  };
  const before = await scored();
  write("mine/model.json", JSON.stringify({ ...JSON.parse(read("mine/model.json")), threshold: 1e-30 }));
  expect(await scored()).toBeLessThan(before / 2);
});
