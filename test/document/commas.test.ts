import { expect, test } from "vitest";
import { newWord } from "../../src/document/assemble.ts";
import { sentenceEndingCommas } from "../../src/document/commas.ts";

const tree = (words) =>
  words.split(" ").map((word, w) => {
    const [form, head, deprel] = word.split("/");
    return { ...newWord(w + 1, form), head: Number(head), deprel, upos: deprel === "punct" ? "PUNCT" : "X" };
  });

test.each([
  ["two clauses with subjects", "天/2/nsubj 黑/0/root ，/5/punct 我们/5/nsubj 回家/2/parataxis", [3]],
  ["a second clause without a subject", "我们/2/nsubj 吃饭/0/root ，/4/punct 回家/2/conj", []],
  ["no subject before the comma", "下雨/0/root ，/4/punct 我们/4/nsubj 回家/1/conj", [2]],
  ["a subordinated clause", "如果/3/mark 天/3/nsubj 黑/6/advcl ，/3/punct 我们/6/nsubj 回家/0/root", []],
  ["a complement clause", "他/2/nsubj 说/0/root ，/5/punct 我们/5/nsubj 回家/2/ccomp", []],
])("%s", (_, words, commas) => {
  expect(sentenceEndingCommas(tree(words))).toEqual(commas);
});
