import fc from "fast-check";
import { expect, test } from "vitest";
import { documentOfTexts, sentencesOfParagraphs } from "../../src/document/assemble.ts";
import { applyCondition, CONDITIONS, conditionsOf } from "../../src/document/conditions.ts";
import { block, fromConllu, sample, treebanks, written } from "../formats/samples.ts";

const documentOf = (...paragraphs: string[][]) => documentOfTexts(sentencesOfParagraphs(paragraphs));

test.each([
  ["pa", "Hi, you. It's $5\n\n*** Bye!"],
  ["np", "Hi, you. It's $5 *** Bye!"],
  ["nopnx-pa", "Hi you Its 5\n\nBye"],
  ["nopnx-np", "Hi you Its 5 Bye"],
] as const)("%s", (condition, text) => {
  expect(applyCondition(documentOf(["Hi, you.", "It's $5"], ["***", "Bye!"]), condition).text).toBe(text);
});

test("in Chinese neither a mark nor a paragraph break leaves a space", () => {
  const document = documentOf(["标题"], ["下雨，刮风。", "好。"]);
  expect(applyCondition(document, "np").text).toBe("标题下雨，刮风。好。");
  expect(applyCondition(document, "nopnx-np").text).toBe("标题下雨刮风好");
  const mixed = documentOf(["他说： “到了。”", "2008年用Node、Deno。", "OK。"]);
  expect(applyCondition(mixed, "nopnx-np").text).toBe("他说到了2008年用Node Deno OK");
});

test("a mark inside a word or number does not break it, and one between words does not join them", () => {
  const document = documentOf(["I don't owe the U.S. $3.50 or 1,000.", "Well-known,and/or not."]);
  expect(applyCondition(document, "nopnx-np").text).toBe("I dont owe the US 350 or 1000 Well known and or not");
});

test("numbers go too where 60% of the sentences begin or end with one", () => {
  const verses = ["1 a", "b (٢)", "3. c 7 d", "e", "f"];
  expect(applyCondition(documentOf(verses), "nopnx-np").text).toBe("a b c d e f");
  expect(applyCondition(documentOf([...verses, "g"]), "nopnx-np").text).toBe("1 a b ٢ 3 c 7 d e f g");
});

test("dependents of a removed mark move up, the first takes a removed root's place, and a lost sentence hands on its newdoc", async () => {
  const text =
    block("# newdoc id = d", "1 ... 0 root") +
    block(
      "# text = a - b / c",
      "1 a 2 nsubj 2:nsubj",
      "2 - 0 root 0:root",
      "3 b 2 obj 2:obj",
      "4 / 3 cc 3:cc",
      "5 c 4 conj 4:conj",
    );
  expect(await written([applyCondition((await fromConllu(text))[0], "nopnx-np")])).toBe(
    block("# newdoc id = d", "# text = a b c", "1 a 0 root 0:root", "2 b 1 obj 1:obj", "3 c 2 conj 2:conj"),
  );
});

test("any treebank stays one: single-rooted trees whose words spell the text that the rule gives", async () => {
  const property = fc.asyncProperty(treebanks, fc.constantFrom(...CONDITIONS), async (text, condition) => {
    for (const original of await fromConllu(text)) {
      const before = structuredClone(original);
      const derived = applyCondition(original, condition);
      expect(original).toEqual(before);
      const bare = {
        ...original,
        sentences: original.sentences.map((one) => ({ ...one, words: [], multiwords: [], emptyNodes: [] })),
      };
      expect(derived.text).toBe(applyCondition(bare, condition).text);
      const [reread] = await fromConllu(await written([derived]));
      expect(reread?.text ?? "").toBe(derived.text);
      for (const { words } of derived.sentences) {
        expect(words.filter(({ head }) => head === 0)).toHaveLength(1);
        for (const { start, end, form } of words) expect(derived.text.slice(start, end)).toBe(form);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500, examples: [[sample("sample.conllu"), "nopnx-pa"]] });
});

test("only conditions that change something are offered", () => {
  expect(conditionsOf([documentOf(["a.", "b"])])).toEqual(["np", "nopnx-np"]);
  expect(conditionsOf([documentOf(["a"], ["b"])])).toEqual(["nopnx-pa", "nopnx-np"]);
});
