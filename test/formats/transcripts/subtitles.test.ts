import { expect, test } from "vitest";
import { splitLines } from "../../../src/formats/io/lines.ts";
import { readTranscript, timesOf } from "../../../src/formats/transcripts/subtitles.ts";
import { sample } from "../samples.ts";

const read = (text: string) => readTranscript(splitLines([text]));

test("SRT becomes running text, whose spans have times", async () => {
  const transcript = await read(sample("sample.srt"));
  expect(transcript.text).toBe("We left the café at nine. Then it began to rain.");
  // The first cue has 30 characters in 2 seconds.
  expect(timesOf(transcript, { start: 0, end: 25 })).toEqual({ startTime: 1, endTime: 2.667 });
  expect(timesOf(transcript, { start: 26, end: 48 })).toEqual({ startTime: 2.733, endTime: 6.5 });
  expect(timesOf(transcript, { start: 0, end: 30 }).endTime).toBe(3);
  expect(timesOf(transcript, { start: 31, end: 48 }).startTime).toBe(4);
});

test("WebVTT loses its header, notes, names and markup, and a new speaker opens a paragraph", async () => {
  const { text, cues } = await read(sample("sample.vtt"));
  expect(text).toBe("Tea & cake at the café?\n\nYes, if 1 < 2.");
  expect(cues.map(({ speaker, startTime }) => [speaker, startTime])).toEqual([
    ["Mia", 1],
    ["Ali", 3604],
  ]);
});

test("a missing blank line, or one inside a subtitle, loses no text", async () => {
  const { text } = await read("1\n00:00:01,000 --> 00:00:02,000\na\n\nb\n2\n00:00:02,000 --> 00:00:03,000\n42\n");
  expect(text).toBe("a b 42");
});

test("rolling captions say each line once", async () => {
  const cues = [" \nwe<00:00:01.500><c> left</c>", "we left\n ", "we left\nat<00:00:03.500><c> nine</c>"];
  const file = `WEBVTT\n\n${cues.map((cue, i) => `00:0${i + 1}.000 --> 00:0${i + 2}.000\n${cue}\n\n`).join("")}`;
  expect((await read(file)).text).toBe("we left at nine");
});

test.each([
  ["Plain text.\n", "line 1: expected SRT or WebVTT"],
  ["1\n00:00:02,000 --> 00:00:01,000\na\n", "line 2: the subtitle ends before"],
  ["1\n00:00:01,000 --> 00:00:02,000\na\n\n2\n00:0x:02 --> 00:00:03\nb\n", "line 6: expected times"],
])("%j is refused", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
