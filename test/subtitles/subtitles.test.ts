import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import webvtt from "webvtt-parser";
import { load, subtitles } from "../../src/index.ts";
import { wordsOf } from "../../src/subtitles/words.ts";
import { srt, vtt, whisper } from "../formats/transcripts/samples.ts";

const model = await load("small", { threads: 1 });

async function cuesOf(source, options) {
  const { cues, errors } = new webvtt.WebVTTParser().parse(await subtitles(source, { to: "vtt", model, ...options }));
  expect(errors).toEqual([]);
  return cues;
}

test("cues end with sentences and clauses, at their words' times", async () => {
  const file = whisper(
    "It rained. We waited under the old bridge by the market for an hour, but the last bus never came.",
  );
  const cues = await cuesOf(file, { from: "whisper" });
  expect(cues.map(({ text, startTime, endTime }) => [text.replace("\n", " "), startTime, endTime])).toEqual([
    ["It rained.", 0, 0.6],
    ["We waited under the old bridge by the market for an hour,", 0.6, 4.2],
    ["but the last bus never came.", 4.2, 6],
  ]);
});

test("any transcript gives valid cues of two short lines, in order, with every word once", async () => {
  const word = fc.constantFrom(
    "we",
    "left,",
    "home.",
    "«tea»",
    "وصل",
    "القطار؟",
    "我们今天去公园",
    "回家。",
    "3.5%",
    "don't",
  );
  const cue = fc.record({
    words: fc.array(word, { minLength: 1, maxLength: 15 }),
    length: fc.nat(9),
    pause: fc.nat(4),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(cue, { maxLength: 5 }), fc.integer({ min: 16, max: 50 }), async (given, lineLength) => {
      let time = 0;
      const timed = given.map(({ words, length, pause }) => {
        time += pause + length;
        return [time - length, time, words.join(" ")];
      });
      const cues = await cuesOf(srt(...timed), { from: "srt", lineLength });
      const letters = (texts) => texts.join("").replace(/\s/g, "");
      expect(letters(cues.map(({ text }) => text))).toBe(letters(timed.map(([, , text]) => text)));
      for (const lines of cues.map(({ text }) => text.split("\n"))) {
        expect(lines.length).toBeLessThanOrEqual(2);
        for (const line of lines) expect(stringWidth(line)).toBeLessThanOrEqual(lineLength);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each(["srt", "vtt"])("speakers, sounds and special characters come back from %s", async (to) => {
  const file = vtt([1, 3, "<v A &amp; B>Is 1 &lt; 2?"], [3, 4, "[Music]"], [4, 6, "<v Cy>Yes, R&amp;D says so."]);
  const written = await subtitles(file, { from: "vtt", to, model });
  expect(written).toMatch(/\n00:00:03.000 --> 00:00:04.000\n\[Music\]\n/);
  expect(await model.segment(written, { from: to })).toEqual(await model.segment(file, { from: "vtt" }));
});

test("restored marks stay with their words, and Chinese is cut between words", () => {
  const shown = (said, punctuated) => wordsOf(said, punctuated, new Array(20).fill(-5));
  expect(shown("sí vienes", "¿Sí, vienes?")).toMatchObject([
    { shown: "¿Sí, ", start: 0, end: 2, cutCost: 0 },
    { shown: "vienes?", start: 3, end: 9 },
  ]);
  expect(shown("今天下雨我们回家", "今天下雨，我们回家。").map((word) => word.shown)).toEqual([
    "今天",
    "下雨，",
    "我们",
    "回家。",
  ]);
});
