import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { isRecognised, readTranscriptFile } from "../../../src/formats/transcripts/file.ts";
import { readTranscript } from "../../../src/formats/transcripts/transcript.ts";
import { phrasesOf } from "./samples.ts";

const WORDS = [
  ["We", 1, 1.5],
  ["left.", 2, 3],
];
const words = WORDS.map(([word, start, end]) => ({ word, start, end }));
const token = (text, from, to) => ({ text, offsets: { from, to } });
const SHAPES = {
  Whisper: { text: " We left.", segments: [{ id: 0, start: 0, end: 4, text: " We left.", tokens: [1, 2], words }] },
  "OpenAI's API": { text: "We left.", segments: [{ start: 0, end: 4, text: " We left." }], words },
  "OpenAI's API without segments": { text: "We left.", words },
  "a list of segments": [{ start: 0, end: 4, text: "We left.", words }],
  Transformers: { text: " We left.", chunks: WORDS.map(([word, ...timestamp]) => ({ text: ` ${word}`, timestamp })) },
  "whisper.cpp": {
    systeminfo: "",
    transcription: [
      {
        ...token(" We left.", 0, 4000),
        tokens: [token("[_BEG_]", 0, 0), token(" We", 1000, 1500), token(" left.", 2000, 3000)],
      },
    ],
  },
};

const folder = mkdtempSync(join(tmpdir(), "fasila-whisper-"));
afterAll(() => rmSync(folder, { recursive: true }));
function saved(content, name = "talk.json") {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test.each(Object.entries(SHAPES))("%s gives its words' own times, indented or not", (_, value) => {
  for (const source of [JSON.stringify(value), JSON.stringify(value, null, "\t")]) {
    expect(phrasesOf(source, "whisper")).toEqual(WORDS);
    expect(isRecognised(saved(source))).toBe(true);
    expect(isRecognised(saved(gzipSync(source), "talk.JSON.gz"))).toBe(true);
  }
});

test("JSON Lines that is named .json is not taken for a transcript", () => {
  const whisper = JSON.stringify(SHAPES.Whisper);
  const others = [
    '{"text":"a","segments":[3,4]}',
    '{"text":"a","chunks":[{"text":"a","start":0}]}',
    `${whisper}\n${whisper}`,
  ];
  for (const source of others) expect(isRecognised(saved(source))).toBe(false);
});

test("WhisperX's words have speakers, and a number lies between its neighbours' times", () => {
  const listed = [
    { word: "in", start: 1, end: 2, speaker: "A", score: 0 },
    { word: "1999" },
    { word: "really", start: 3, end: 4, speaker: "B" },
  ];
  const source = JSON.stringify({
    segments: [{ start: 1, end: 4, text: "in 1999 really", speaker: "A", words: listed }],
  });
  expect(phrasesOf(source.replace('"score":0', '"score":NaN'), "whisper")).toEqual([
    ["in", 1, 2, "A"],
    ["1999", 2, 3, "A"],
    ["really", 3, 4, "B"],
  ]);
});

test("whisper.cpp's pieces of words are joined, and its turns open paragraphs", () => {
  const transcription = ["", " Twenty", "-", "one", ".", " No"].map((text, t) => token(text, 100 * t, 100 * t + 100));
  transcription[4].speaker_turn_next = true;
  expect(readTranscript(JSON.stringify({ transcription }), "whisper").text).toBe("Twenty-one.\n\nNo");
});

test("whisper.cpp's tokens may hold half a character", async () => {
  const tokens = [token("你", 0, 500), token("HALF", 500, 900)];
  const [before, after] = JSON.stringify({
    systeminfo: "",
    transcription: [{ ...token("你好", 0, 1000), tokens }],
  }).split("HALF");
  const path = saved(Buffer.concat([Buffer.from(before), Buffer.from("好").subarray(0, 2), Buffer.from(after)]));
  expect(readTranscript(await readTranscriptFile(path, {}), "whisper").text).toBe("你好");
});

test.each([
  ['{\n"segments": [\n{"start": 1 "end"', "line 3: expected a recogniser's JSON"],
  ['{"segments":[{"text":"a"}]}', "segments.0.start"],
  ['{"text":"a"}', '"segments", "transcription" or "chunks"'],
])("%j is refused", (source, message) => {
  expect(() => readTranscript(source, "whisper")).toThrow(message);
});
