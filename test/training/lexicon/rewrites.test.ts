import fc from "fast-check";
import { expect, test } from "vitest";
import { rewrite } from "../../../src/model/lexicon/rewriter.ts";
import { emptyRewrites, learnRewrites } from "../../../src/training/lexicon/rewrites.ts";

const pairsOf = (context: string, list: string) =>
  list.split(" ").map((pair) => ({ word: pair.split(">")[0], contexts: [context], result: pair.split(">")[1] }));

test("rules reach unseen words, exceptions are kept, and an unknown context gives nothing", () => {
  const rewrites = emptyRewrites();
  const plurals =
    "cats>cat Dogs>dog Hats>hat pens>pen cups>cup cities>city ladies>lady flies>fly babies>baby mice>mouse";
  learnRewrites(rewrites, pairsOf("NNS", plurals), true);
  expect(["Maps", "ponies", "Mice"].map((word) => rewrite(rewrites, word, ["NNS"]))).toEqual(["map", "pony", "mouse"]);
  expect(rewrite(rewrites, "maps", ["VBZ"])).toBeUndefined();
});

test("a later file overrules the words that it has, and no others", () => {
  const rewrites = emptyRewrites();
  learnRewrites(rewrites, pairsOf("NNS", "mice>mouse people>person cats>cat"), true);
  learnRewrites(rewrites, pairsOf("NNS", "people>people"), true);
  expect(["people", "mice"].map((word) => rewrite(rewrites, word, ["NNS"]))).toEqual(["people", "mouse"]);
});

test("a small file with tags of its own gets the rules that were known", () => {
  const rewrites = emptyRewrites();
  const under = (tag: string, list: string) =>
    pairsOf("", list).map((pair) => ({ ...pair, contexts: [`${tag} inner`, "inner"] }));
  learnRewrites(
    rewrites,
    under("NOUN", "سيارت>سيارة مدرست>مدرسة غرفت>غرفة قصت>قصة كتاب>كتاب قلم>قلم باب>باب وجه>وجه"),
    false,
  );
  learnRewrites(rewrites, under("NOM", "قلب>قلب دار>دار"), false);
  expect(rewrite(rewrites, "بدايت", ["NOM inner", "inner"])).toBe("بداية");
});

test("every word that was learnt gets its own result, also after saving", () => {
  const word = fc.oneof(fc.stringMatching(/^[abAB]{1,5}$/), fc.constantFrom("__proto__", "constructor"));
  const pairs = fc.uniqueArray(fc.record({ word, result: word }), { selector: ({ word }) => word });
  const property = fc.property(pairs, (given) => {
    const rewrites = emptyRewrites();
    learnRewrites(
      rewrites,
      given.map((pair) => ({ ...pair, contexts: ["X x", "X"] })),
      true,
    );
    const saved = JSON.parse(JSON.stringify(rewrites));
    for (const { word, result } of given) expect(rewrite(saved, word, ["X x", "X"])).toBe(result);
  });
  fc.assert(property, { seed: 1 });
});
