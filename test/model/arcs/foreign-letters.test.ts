import { expect, test } from "vitest";
import { load } from "../../../src/pipeline/load.ts";

const model = await load("small", { threads: 1 });
const sentences = async (text: string) => (await model.segment(text)).map((sentence) => sentence.text);

test.each([
  ["a name", ["we flew to Łódź", "it was cold", "did you go?"]],
  ["several names", ["we flew to Łódź and Wrocław and Białystok", "it was cold", "did you go?"]],
  ["a quotation", ["the sign on the door said καλώς ήρθες φίλε", "it was very old", "did you see it?"]],
  ["an Arabic loanword", ["شاهدت الڤيديو أمس", "هل تعرف من صوره؟"]],
])("%s with letters that the model never learnt leaves unpunctuated boundaries in place", async (_, expected) => {
  expect(await sentences(expected.join(" "))).toEqual(expected);
});

test.each([
  ["Georgian", ["დღეს დილით ბაზარში წავედი და ახალი ხილი ვიყიდე.", "საღამოს მეგობრები მოვიდნენ და ერთად ვივახშმეთ."]],
  [
    "Pashto",
    ["زه نن سهار ښوونځي ته لاړم او هلته مې خپل ملګري ولیدل.", "موږ ټولو په ګډه ډوډۍ وخوړه او بیا کور ته راغلو."],
  ],
])("punctuated %s, which the model cannot read, is split at its full stops alone", async (_, expected) => {
  expect(await sentences(expected.join(" "))).toEqual(expected);
});
