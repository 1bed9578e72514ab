import { afterAll, expect, test } from "vitest";
import { load } from "../../../src/index.ts";

const model = await load("small", { threads: 1 });
afterAll(() => model.close());

const wordsOf = async (text: string) => (await model.parse(text)).sentences.flatMap(({ words }) => words);

test.each([
  ["أعطت سيارتها للطالب.", "أعطت سيارة ها ل الطالب ."],
  ["أعطاني كتابي وقال لي لا تتركني.", "أعطى ني كتاب ي و قال ل ي لا تترك ني ."],
  ["Il a parlé du projet.", "Il a parlé de le projet ."],
  ["Er geht heute zum Arzt.", "Er geht heute zu dem Arzt ."],
])("the words of %s are spelt as they are alone", async (text, forms) => {
  expect((await wordsOf(text)).map(({ form }) => form).join(" ")).toBe(forms);
});

test("English has lemmas, XPOS and features, as EWT gives them", async () => {
  expect((await wordsOf("The children like fruits such as apples.")).slice(1, 5)).toMatchObject([
    { lemma: "child", xpos: "NNS", feats: "Number=Plur" },
    { lemma: "like" },
    { lemma: "fruit" },
    { deprel: "case", feats: expect.stringContaining("ExtPos=ADP") },
  ]);
});

test("an Arabic word keeps its vowel signs, and its lemma has none", async () => {
  const words = await wordsOf("زَارَتْ مَدْرَسَتَهَا لِلدِّرَاسَةِ.");
  expect(words.slice(1, 5).map(({ lemma }) => lemma)).toEqual(["مدرسة", "هو", "ل", "دراسة"]);
  expect(words[1].form).toBe("مَدْرَسَةَ");
});

test("a language without lemmas gets none, rather than English ones", async () => {
  const words = await wordsOf("Les enfants mangent des pommes dans le jardin.");
  expect(new Set(words.flatMap(({ lemma, xpos, feats }) => [lemma, xpos, feats]))).toEqual(new Set(["_"]));
});
