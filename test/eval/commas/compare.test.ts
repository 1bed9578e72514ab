import { expect, test } from "vitest";
import { trainClassifier } from "../../../src/eval/commas/classifier.ts";
import { compareCommas } from "../../../src/eval/commas/compare.ts";
import { fasila } from "../../cli/command.ts";
import { fromConllu, scratch } from "../../formats/samples.ts";

const tree = (words) =>
  `${words
    .split(" ")
    .map((word, w) => {
      const [form, head, deprel] = word.split("/");
      const upos = deprel === "punct" ? "PUNCT" : "X";
      return `${[w + 1, form, "_", upos, "_", "_", head, deprel, "_", "SpaceAfter=No"].join("\t")}\n`;
    })
    .join("")}\n`;
const dark = tree("天/2/nsubj 黑/0/root ，/5/punct 我们/5/nsubj 回家/2/parataxis 。/2/punct");
const rain = tree("下雨/0/root ，/4/punct 他/4/nsubj 睡觉/1/conj 。/1/punct");
const meal = tree("我们/2/nsubj 吃饭/0/root ，/4/punct 回家/2/conj 。/2/punct");
const said = tree("他/2/nsubj 说/0/root ，/5/punct 我们/5/nsubj 回家/2/ccomp 。/2/punct");
const noComma = tree("他/2/nsubj 睡觉/0/root 。/2/punct");
const treebank = dark + rain + meal + said + noComma;

test("each system is scored against the labels of the gold trees", async () => {
  // This parser takes the complement of 说 for a second clause, and its segmenter cuts only after 天黑.
  const trees = [dark, rain, meal, said.replace("ccomp", "parataxis")];
  const parses = await Promise.all(trees.map(async (conllu) => (await fromConllu(conllu))[0]));
  const model = {
    parse: async (text) => structuredClone(parses.find(({ sentences }) => sentences[0].text === text)),
    segment: async (text) => [...(text.startsWith("天黑") ? [{ end: 3 }] : []), { end: text.length }],
  };
  expect(await compareCommas(await fromConllu(treebank), await fromConllu(treebank.repeat(30)), model)).toEqual({
    commas: 4,
    ending: 2,
    systems: [
      { system: "rule", accuracy: 75, endingF1: 80, otherF1: 200 / 3 },
      { system: "maximum entropy", accuracy: 100, endingF1: 100, otherF1: 100 },
      { system: "model", accuracy: 75, endingF1: 200 / 3, otherF1: 80 },
    ],
  });
});

test("the classifier carries what it learnt to other words", async () => {
  const [a, b, c] = await Promise.all(
    [dark, meal, tree("门/2/nsubj 开/0/root ，/5/punct 猫/5/nsubj 进来/2/conj 。/2/punct")].map(async (conllu) => {
      const [{ words }] = (await fromConllu(conllu))[0].sentences;
      return { words, at: words.findIndex(({ form }) => form === "，") };
    }),
  );
  const classify = trainClassifier([
    { ...a, ends: true },
    { ...b, ends: false },
  ]);
  expect([c, b].map(classify)).toEqual([true, false]);
});

test("the command takes a training file, or a data set's training split", () => {
  const gold = scratch("gold.conllu", treebank);
  expect(fasila(["eval", gold, "--only", "commas", "--train", gold]).stdout).toMatch(
    /2 of 4 end a sentence.*rule .*maximum entropy .*model /s,
  );
  const splits = { train: [gold], test: [scratch("test.conllu", dark + meal)] };
  const set = { name: "mine", language: "zh", kind: "treebank", source: "us", licence: "MIT", open: true, splits };
  const manifest = scratch("sets.json", JSON.stringify({ version: 1, sets: [set] }));
  const { stdout } = fasila(["eval", "mine", "--corpora", "/", "--manifest", manifest, "--only", "commas", "--json"]);
  expect(JSON.parse(stdout).commas).toMatchObject({ commas: 2, ending: 1 });
});

test("missing or unfit training data is named", () => {
  const gold = scratch("gold.conllu", treebank);
  expect(fasila(["eval", gold, "--only", "commas"]).stderr).toMatch(/needs --train/);
  expect(fasila(["eval", gold, "--only", "commas", "--train", scratch("none.conllu", noComma)]).stderr).toMatch(
    /the training data has no Chinese sentence with a tree and a comma/,
  );
});
