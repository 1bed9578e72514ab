import fc from "fast-check";
import { expect, test } from "vitest";
import { alignSentences } from "../../../src/study/rivals/align.ts";

function cut(text: string, reply: string): string[] {
  const ends = [0, ...alignSentences(text, reply.split("\n")).ends, text.length];
  return ends.slice(1).map((end, i) => text.slice(ends[i], end).trim());
}

const SENTENCES = ["Rain fell all night.", 'She said "stay in."', "We went out anyway"];

test.each([
  ["a faithful reply", 'Rain fell all night.\nShe said "stay in."\nWe went out anyway'],
  ["dropped punctuation", "Rain fell all night\nShe said stay in\nWe went out anyway"],
  ["added punctuation and another case", 'rain fell, all night!\n\nSHE said: "stay in."\nwe went out anyway.'],
  ["a dropped first word", 'Rain fell all night.\nsaid "stay in."\nwent out anyway'],
  ["changed words on both sides", 'Rain fell all evening.\nHe said "stay in."\nThey went out anyway'],
  ["a numbered list", '1. Rain fell all night.\n2. She said "stay in."\n3. We went out anyway'],
  ["an invented sentence", 'Rain fell all night.\nThunder too\nShe said "stay in."\nWe went out anyway'],
  ["chatter around it", 'Sure, here:\n```\nRain fell all night.\nShe said "stay in."\nWe went out anyway\n```\nEnjoy'],
])("boundaries survive %s", (_, reply) => {
  expect(cut(SENTENCES.join(" "), reply)).toEqual(SENTENCES);
});

test("Arabic is matched without its vowels, and Chinese by the character", () => {
  expect(cut("ذَهَبَ الوَلَدُ ثُمَّ عادَ", "ذهب الولد.\nثم عاد.")).toEqual(["ذَهَبَ الوَلَدُ", "ثُمَّ عادَ"]);
  expect(cut("天黑了我们回家", "天 黑 了。\n我们回家。")).toEqual(["天黑了", "我们回家"]);
});

test("where a reply breaks off is no boundary", () => {
  expect(alignSentences("a b c d e f", ["a b", "c d"])).toEqual({ ends: [3], kept: 4 / 6, reach: 7 });
  expect(alignSentences("a b c", ["I cannot", "help"])).toEqual({ ends: [], kept: 0, reach: 0 });
});

test("words dropped or invented inside sentences move no boundary", () => {
  const sentence = fc.array(fc.constantFrom("keep", "drop", "invent"), { maxLength: 6 });
  fc.assert(
    fc.property(fc.array(sentence, { minLength: 1, maxLength: 8 }), (plans) => {
      const given = plans.map((plan, s) => [`open${s}`, ...plan.map((_, w) => `w${s}x${w}`), `close${s}`]);
      const reply = given.map((words, s) =>
        words
          .flatMap((word, w) => ({ keep: [word], drop: [], invent: [word, "made up"] })[plans[s][w - 1] ?? "keep"])
          .join(" "),
      );
      const sentences = given.map((words) => words.join(" "));
      expect(cut(sentences.join(" "), reply.join("\n"))).toEqual(sentences);
    }),
    { seed: 1 },
  );
});
