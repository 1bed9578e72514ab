import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch } from "../formats/samples.ts";
import { SUBJECTS } from "./samples.ts";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const fasila = (args: string[], input = "") =>
  spawnSync(process.execPath, [main, ...args], { input, encoding: "utf8" });
const jsonl = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const parsed = (output: string) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const gold = { id: "a", utterances: SUBJECTS.en, segments: [5, 5, 5] };

test("records come back whole, with segments", () => {
  const records = [
    { id: 1, utterances: SUBJECTS.zh.map((text, at) => ({ text, speaker: at % 2 })) },
    { utterances: [] },
  ];
  expect(parsed(fasila(["topics", "--from", "jsonl"], jsonl(...records)).stdout)).toEqual([
    {
      ...records[0],
      segments: [5, 5, 5],
      segments_keywords: ["酵母", "行星", "球队"].map((word) => expect.arrayContaining([word])),
    },
    { utterances: [], segments: [], segments_keywords: [] },
  ]);
});

test("lines keep their speakers, and blank lines part both the draft and the topics", () => {
  const lines = SUBJECTS.ar.map((text, at) => `${at % 2 ? "منى" : "علي"}: ${text}\n`);
  const blocks = (...edges: number[]) =>
    edges.map((first, at) => `${lines.slice(first, edges[at + 1]).join("")}\n`).join("");
  expect(fasila(["topics", "--from", "lines", "--refine"], blocks(0, 5)).stdout).toBe(blocks(0, 5, 10));
});

test.each([["topics", "--refine"], ["topics", "--to", "chat"], ["eval", "--method", "c99"], ["stats"]])(
  "%s refuses lengths that do not add up, with the record's line",
  (...args) => {
    const path = scratch("set.jsonl", jsonl(gold, { ...gold, segments: [5, 5] }));
    const stderr = `fasila: ${path}:2: the segment lengths add up to 10, but there are 15 utterances\n`;
    expect(fasila([...args, path])).toMatchObject({ status: 1, stderr });
  },
);

test("eval scores a second labelling beside the trivial answers, and refuses one of other records", () => {
  const path = scratch("gold.jsonl", jsonl(gold));
  const { topics } = JSON.parse(fasila(["eval", path, "-", "--json"], jsonl({ segments: [5, 10] })).stdout);
  // The window is 2, so there are 13 of them, and each boundary lies in two.
  expect(topics).toMatchObject({
    system: { pk: 0.1538 },
    noBoundary: { pk: 0.3077 },
    evenSpacing: { pk: 0 },
    agreement: { observed: 0.9286 },
  });
  expect(fasila(["eval", path, "-"], jsonl({ ...gold, id: "b" })).stderr).toMatch(/standard input:1: its id is "b"/);
  expect(fasila(["eval", path, "-"], "").stderr).toMatch(/ends before the record/);
});

test("chat examples name a record's own genre and dialect, or else those of the flags", () => {
  const records = jsonl(gold, { ...gold, genre: "news" }, { ...gold, data_source: "call", language_clue: "Iraqi" });
  const { stdout } = fasila(["topics", "--to", "chat", "--genre", "podcast", "--dialect", "Gulf"], records);
  expect(parsed(stdout).map(({ messages }) => messages[1].content.split("\n", 2))).toEqual(
    [
      ['Genre: "podcast"', 'Language or dialect: "Gulf"'],
      ['Genre: "news"', 'Language or dialect: "Gulf"'],
      ['Genre: "call"', 'Language or dialect: "Iraqi"'],
    ].flatMap((lines) => [lines, lines]),
  );
});

test("timed lines become chapters, and lines without times are refused", () => {
  const lines = SUBJECTS.en.map((text, at) => `[${at + 1}:30] ${text}\n`).join("");
  expect(fasila(["topics", "--from", "lines", "--to", "chapters"], lines).stdout).toMatch(
    /^00:00 dough.*\n06:30 .*planet.*\n11:30 .*striker.*\n$/,
  );
  expect(fasila(["topics", "--from", "lines", "--to", "vtt"], "No time.\n")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/standard input: chapters need times/),
  });
});

test("chunk reads Markdown by its extension", () => {
  const { stdout } = fasila(["chunk", scratch("a.md", "Bread\n=====\nKnead it.")]);
  expect(parsed(stdout)).toEqual([
    { text: "Bread\n=====\nKnead it.", start: 0, end: 21, plain: "Bread\n\nKnead it.", headings: ["Bread"] },
  ]);
});

test("Whisper's timed segments are never replaced, and --into puts the topics beside them", () => {
  const whisper = { text: "We met. We left.", segments: [{ id: 0, start: 0, end: 2.5, text: "We met. We left." }] };
  const path = scratch("talk.jsonl", jsonl(whisper));
  const stderr = `fasila: ${path}:1: the record's own "segments" would be replaced: name a key for the result with --into\n`;
  expect(fasila(["topics", path, "--model", "small"])).toMatchObject({ status: 1, stdout: "", stderr });
  expect(parsed(fasila(["topics", path, "--model", "small", "--into", "topics"]).stdout)).toEqual([
    { ...whisper, utterances: ["We met.", "We left."], topics: [2], topics_keywords: [expect.any(Array)] },
  ]);
});

test("a record's own lengths outlive any number of runs", () => {
  const first = fasila(["topics", "--from", "jsonl"], jsonl({ ...gold, segments: [7, 8] })).stdout;
  expect(parsed(fasila(["topics", "--from", "jsonl", "--count", "1"], first).stdout)).toEqual([
    { ...gold, segments: [15], segments_keywords: [expect.any(Array)], original_segments: [7, 8] },
  ]);
});

test("chunk replaces its own chunks, and no one else's", () => {
  const run = (input) => fasila(["chunk", "--from", "jsonl", "--model", "small"], input);
  const once = run(jsonl({ text: "We met." })).stdout;
  expect(run(once)).toMatchObject({ status: 0, stdout: once });
  expect(run(jsonl({ text: "We met.", chunks: [{ text: "We met.", timestamp: [0, 2] }] })).stderr).toMatch(
    /own "chunks"/,
  );
});

test("eval refuses a labelling of other utterances", () => {
  const path = scratch("gold.jsonl", jsonl(gold));
  expect(fasila(["eval", path, "-"], jsonl({ ...gold, utterances: SUBJECTS.en.with(3, "Hello.") }))).toMatchObject({
    status: 1,
    stderr: `fasila: standard input:1: its utterance 4 is not that of ${path}:1\n`,
  });
});

test("a corpus's sentences are the utterances, and topics name their file and document", () => {
  const rows = SUBJECTS.en.map((text, at) => `${at + 1},"${text}",d1\n`);
  const csv = scratch("a.csv", `ID,Sentence,Document\n${rows.join("")}`);
  const conllu = scratch("b.conllu", "# newdoc id = d2\n1\tHello\t_\t_\t_\t_\t0\troot\t_\t_\n\n");
  const lines = scratch("c.lines", "Goodbye\n");
  expect(parsed(fasila(["topics", csv, conllu, lines, "--to", "jsonl"]).stdout)).toMatchObject([
    ...[0, 5, 10].map((first) => ({
      file: csv,
      document: "d1",
      first,
      text: SUBJECTS.en.slice(first, first + 5).join(" "),
    })),
    { file: conllu, document: "d2", text: "Hello" },
    { file: lines, text: "Goodbye" },
  ]);
});
