import { expect, test } from "vitest";
import { load } from "../../../src/pipeline/load.ts";

const model = await load("small", { threads: 1 });
const sentences = async (text: string) => (await model.segment(text)).map((sentence) => sentence.text);

test.each([
  ["we flew to Łódź it was cold did you go?", "we flew to Lodz it was cold did you go?"],
  [
    "we flew to Wrocław and Białystok it was cold did you go",
    "we flew to Wroclaw and Bialystok it was cold did you go",
  ],
  ["شاهدت الڤيديو أمس هل تعرف من صوره؟", "شاهدت الفيديو أمس هل تعرف من صوره؟"],
])("the foreign letters of %j leave its unpunctuated boundaries in place", async (foreign, native) => {
  const lengths = async (text) => (await sentences(text)).map(({ length }) => length);
  const expected = await lengths(native);
  expect(expected.length).toBeGreaterThan(1);
  expect(await lengths(foreign)).toEqual(expected);
});

test.each([
  ["Georgian", ["დღეს დილით ბაზარში წავედი და ახალი ხილი ვიყიდე.", "საღამოს მეგობრები მოვიდნენ და ერთად ვივახშმეთ."]],
  [
    "Pashto",
    ["زه نن سهار ښوونځي ته لاړم او هلته مې خپل ملګري ولیدل.", "موږ ټولو په ګډه ډوډۍ وخوړه او بیا کور ته راغلو."],
  ],
])("punctuated %s is split at its full stops alone", async (_, expected) => {
  expect(await sentences(expected.join(" "))).toEqual(expected);
});
