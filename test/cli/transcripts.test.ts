import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { srt, whisper } from "../formats/transcripts/samples.ts";
import { fasila, recordsOf } from "./command.ts";

const folder = mkdtempSync(join(tmpdir(), "fasila-transcripts-"));
afterAll(() => rmSync(folder, { recursive: true }));
const talk = join(folder, "talk.json");
writeFileSync(talk, JSON.stringify(JSON.parse(whisper("We left early.", 4, "It rained.")), null, 2));

test("a recogniser's file becomes subtitles, by the names alone", () => {
  expect(fasila(["segment", talk, "-o", join(folder, "talk.srt")])).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(folder, "talk.srt"), "utf8")).toBe(
    srt([0, 0.9, "We left early."], [4.9, 5.5, "It rained."]),
  );
});

test("chunks have times and no cue numbers", () => {
  const file = srt([1, 3, "<v Ana>We left early."], [3, 5, "<v Bo>It rained."]);
  const chunks = recordsOf(fasila(["chunk", "--from", "srt", "--size", "20", "--prefer", "paragraphs"], file).stdout);
  expect(chunks).toMatchObject([
    { text: "We left early.", startTime: 1, endTime: 3, speaker: "Ana" },
    { text: "It rained.", startTime: 3, endTime: 5, speaker: "Bo" },
  ]);
});

test("topics are made of sentences, wherever the cues end", () => {
  const file = srt([0, 3, "We baked bread all day. The"], [3, 6, "train to Rome was late."]);
  const topics = recordsOf(fasila(["topics", "--from", "srt", "--count", "2"], file).stdout);
  expect(topics.map(({ text }) => text)).toEqual(["We baked bread all day.", "The train to Rome was late."]);
});

test("text without times cannot become subtitles", () => {
  const { status, stderr } = fasila(["segment", "--to", "vtt"], "We left.");
  expect([status, stderr]).toEqual([1, expect.stringContaining("subtitles need times")]);
});
