/**
 * Loads `fasila serve` with Arabic books over 64 connections, and checks every answer against `fasila segment`.
 *
 *     npm run build && npx tsx scripts/benchmark/server.ts CORPORA [SECONDS] [WORDS_A_REQUEST]
 *
 * The command is timed on the very texts that the server got, less its start-up. The clients share the server's cores.
 */
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { formatTable } from "../../src/cli/table.ts";
import { readLines, writeOutput } from "../../src/formats/io/files.ts";
import { hasNativeRuntime } from "../../src/runtime/onnx/node.ts";
import { median, rounded } from "./measure.ts";
import { Shelf } from "./texts.ts";
import { FASILA } from "./tools.ts";

const CONNECTIONS = 64;
const BOOK_WORDS = 100_000;
/** Requests go round these. */
const LOAD_WORDS = 250_000;
const [corpora, seconds = "60", size = "200"] = process.argv.slice(2);
if (!corpora) throw new Error("usage: server.ts CORPORA [SECONDS] [WORDS_A_REQUEST]");
assert.ok(hasNativeRuntime(), "the native runtime is missing");

const run = promisify(execFile);
const bodyOf = (text: string): Buffer => Buffer.from(`${JSON.stringify({ text })}\n`);
const shelf = await Shelf.unseen("ar", corpora);
const book = shelf.take(BOOK_WORDS);
const passages: { body: Buffer; words: number }[] = [];
for (let taken = 0; taken < LOAD_WORDS; ) {
  const { text, words } = shelf.take(Number(size));
  passages.push({ body: bodyOf(text), words });
  taken += words;
}
const passage = (n: number) => passages[n % passages.length];

const server = spawn(process.execPath, [FASILA, "serve", "--model", "small", "--port", "0"]);
process.on("exit", () => server.kill());
const [greeting] = await once(createInterface(server.stderr), "line");
const url = /http:.*/.exec(greeting)?.[0] ?? assert.fail(greeting);
const agent = new Agent({ keepAlive: true });

/** A hash of the answer. */
function post(path: string, body: Buffer): Promise<string> {
  return new Promise((resolve, reject) => {
    const sent = request(url + path, { method: "POST", agent }, (response) => {
      const hash = createHash("md5");
      if (response.statusCode !== 200) reject(new Error(`status ${response.statusCode}`));
      response.on("data", (bytes) => hash.update(bytes)).on("end", () => resolve(hash.digest("hex")));
      response.on("error", reject);
    });
    sent.on("error", reject).end(body);
  });
}

async function secondsFor(work: Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work;
  return (performance.now() - start) / 1000;
}

/** What `measure` gives, again and again until `work` ends. */
async function during(work: Promise<unknown>, pause: number, measure: () => Promise<number>): Promise<number[]> {
  const values: number[] = [];
  const ended = work.then(() => true);
  while (!(await Promise.race([ended, setTimeout(pause)]))) values.push(await measure());
  return values;
}

const megabytes = async () => Number((await run("ps", ["-o", "rss=", "-p", String(server.pid)])).stdout) / 1024;
const short = bodyOf("وصل القطار متأخرا. نام المسافرون في المحطة.");
const milliseconds = async () => 1000 * (await secondsFor(post("/segment", short)));
const spread = (values: number[]) => `${rounded(median(values))}, at worst ${rounded(Math.max(...values))}`;

const answers: string[] = [];
const deadline = performance.now() + 1000 * Number(seconds);
async function client(): Promise<void> {
  while (performance.now() < deadline) {
    const n = answers.push("") - 1;
    answers[n] = await post("/segment", passage(n).body);
  }
}
const load = secondsFor(Promise.all(Array.from({ length: CONNECTIONS }, client)));
const memory = await during(load, 500, megabytes);
const idle = await during(setTimeout(2000), 20, milliseconds);
const parsing = secondsFor(post("/parse", bodyOf(book.text)));
const beside = await during(parsing, 20, milliseconds);
server.kill();
agent.destroy();

const folder = mkdtempSync(join(tmpdir(), "fasila-server-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const [input, output] = [join(folder, "in.jsonl"), join(folder, "out.jsonl")];
async function command(bodies: Buffer[]): Promise<number> {
  await writeOutput(input, bodies);
  return secondsFor(run(process.execPath, [FASILA, "segment", "--model", "small", input, "-o", output]));
}
const startUp = await command([short]);
const commandSeconds = (await command(answers.map((_, n) => passage(n).body))) - startUp;
const expected: string[] = [];
for await (const lines of readLines(output)) {
  for (const { sentences } of lines.map((line) => JSON.parse(line)))
    expected.push(createHash("md5").update(JSON.stringify({ sentences })).digest("hex"));
}

const wrong = answers.filter((hash, n) => hash !== expected[n]).length;
const words = answers.reduce((total, _, n) => total + passage(n).words, 0);
const quarters = [0, 1, 2, 3].map((q) => median(memory.slice((q * memory.length) / 4, ((q + 1) * memory.length) / 4)));
const rows = [
  [`requests of about ${rounded(words / answers.length)} words`, rounded(answers.length)],
  ["answers unlike the command's", String(wrong)],
  ["server, words/s", rounded(words / (await load))],
  ["command, words/s", rounded(words / commandSeconds)],
  ["server's share of that", `${rounded((100 * commandSeconds) / (await load))}%`],
  ["memory in each quarter of the run, MB", quarters.map(rounded).join(", ")],
  ["short request alone, median ms", spread(idle)],
  ["short request beside the book, median ms", spread(beside)],
  [`parsing the book of ${rounded(book.words)} words, s`, rounded(await parsing)],
];
process.stdout.write(formatTable([`${CONNECTIONS} connections for ${seconds} s`, ""], rows, 1));
assert.equal(wrong, 0);
