import { expect, test } from "vitest";
import { load } from "../../../src/index.ts";
import { sample } from "../samples.ts";
import { srt, vtt, whisper } from "./samples.ts";

const small = await load("small", { threads: 1 });
const texts = (sentences) => sentences.map(({ text }) => text);

test("inside a cue, time is shared out among the characters", async () => {
  // The first cue has 30 characters in 2 seconds.
  expect(await small.segment(sample("sample.srt"), { from: "srt" })).toMatchObject([
    { text: "We left the café at nine.", start: 0, startTime: 1, endTime: 2.667 },
    { text: "Then it began to rain.", start: 26, startTime: 2.733, endTime: 6.5 },
  ]);
});

test("a sentence starts when its first word does, in parse too", async () => {
  const file = vtt([0, 9, "We<00:00:00.500> left.<00:00:08.000> It<00:00:08.400> rained."]);
  const { text, sentences } = await small.parse(file, { from: "vtt" });
  expect(sentences).toMatchObject([{ startTime: 0 }, { text: "It rained.", startTime: 8, endTime: 9 }]);
  expect(sentences[0].endTime).toBeLessThan(2);
  expect(text.slice(sentences[1].start, sentences[1].end)).toBe("It rained.");
});

test.each([{}, { newlines: "ignore" }, { minLength: 30 }])(
  "with %j, no sentence crosses a long silence or a change of speaker",
  async (options) => {
    const file = srt([1, 2, "<v Ana>we can go"], [300, 301, "home prices fell"], [301, 302, "<v Bo>by half"]);
    expect(await small.segment(file, { from: "srt", ...options })).toMatchObject([
      { text: "we can go", speaker: "Ana", endTime: 2 },
      { text: "home prices fell", speaker: "Ana", startTime: 300 },
      { text: "by half", speaker: "Bo" },
    ]);
  },
);

test("a pause decides a boundary that the words leave open", async () => {
  const read = async (...items) => texts(await small.segment(whisper(...items), { from: "whisper" }));
  expect((await read("we sold the house", 1.5, "last year we moved to the city"))[0]).toBe("we sold the house");
  expect((await read("we sold the house last year", 1.5, "we moved to the city"))[0]).toBe(
    "we sold the house last year",
  );
  expect(await read("We sold the", 1.5, "house last year.")).toHaveLength(1);
});
