import fc from "fast-check";
import { expect, test } from "vitest";
import { RuleDecoder } from "../../../src/model/universal/decoder.ts";
import { RELATIONS, TAGS, violations, withRequiredFeatures } from "../../../src/model/universal/rules.ts";
import { Random } from "../../../src/random.ts";
import { decodeSentence } from "../../../src/tree/spanning.ts";

/** Each word is `head:relation:TAG`, with heads counted from 1. */
function treeOf(words: string) {
  const columns = words.split(" ").map((word) => word.split(":"));
  return {
    heads: columns.map(([head]) => Number(head) - 1),
    relations: columns.map(([, relation]) => relation),
    tags: columns.map(([, , tag]) => tag),
    spaced: columns.map(() => true),
  };
}

// The names are those of the UD validator's errors.
test.each([
  ["too-many-subjects", "3:nsubj:PRON 3:csubj:VERB 0:root:VERB"],
  ["too-many-objects", "0:root:VERB 1:obj:NOUN 1:obj:NOUN"],
  ["rel-upos-aux", "2:aux:VERB 0:root:VERB"],
  ["rel-upos-case", "2:case:ADJ 0:root:NOUN"],
  ["upos-rel-punct", "0:root:VERB 1:dep:PUNCT"],
  ["leaf-aux-cop", "2:nsubj:PRON 3:aux:AUX 0:root:VERB"],
  ["right-to-left-conj", "2:conj:NOUN 0:root:NOUN"],
  ["obl-should-be-nmod", "0:root:VERB 1:obj:NOUN 2:obl:NOUN"],
  ["punct-is-nonproj", "0:root:VERB 1:obj:NOUN 1:obl:NOUN 2:punct:PUNCT"],
  ["goeswith-gap", "0:root:VERB 1:obj:NOUN 1:goeswith:X"],
])("%s is a violation", (_, words) => expect(violations(treeOf(words))).toHaveLength(1));

test("a copula's subject does not count against its clause's, and a fixed expression has the tag of its role", () => {
  expect(violations(treeOf("4:nsubj:NOUN 4:cop:AUX 4:nsubj:PRON 0:root:VERB"))).toEqual([]);
  const suchAs = treeOf("3:case:ADJ 1:fixed:ADP 0:root:NOUN");
  expect(violations(suchAs)).toEqual([]);
  expect(withRequiredFeatures(suchAs, ["Degree=Pos", "_", "_"])).toEqual(["Degree=Pos|ExtPos=ADP", "_", "_"]);
});

test("whatever the scores, decoding ends in a tree that breaks no rule", async () => {
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 25 }), fc.nat(), async (size, seed) => {
    const random = new Random(seed);
    const scores = (count: number) => Float32Array.from({ length: count }, () => 8 * random.fraction());
    const arcs = { size, band: size - 1, scores: scores(size * (2 * size - 1)) };
    const heads = Array.from(decodeSentence(arcs), (head) => head - 1);
    const labels = (names: string[], choose: (word: number) => string) => ({
      names,
      scores: scores(size * names.length),
      chosen: heads.map((_, word) => names.indexOf(choose(word))),
    });
    const others = [...RELATIONS].filter((relation) => relation !== "root");
    const relation = labels([...RELATIONS], (word) => (heads[word] < 0 ? "root" : random.pick(others)));
    const tag = labels([...TAGS], () => random.pick([...TAGS]));
    const [relations, tags] = [relation, tag].map(({ names, chosen }) => chosen.map((label) => names[label]));
    const tree = { heads, relations, tags, spaced: heads.map(() => random.chance(0.5)) };
    await new RuleDecoder(tree, arcs, { relation, tag }).decode(async () => scores(size * RELATIONS.size));

    expect(violations(tree)).toEqual([]);
    expect(heads.filter((head) => head < 0)).toHaveLength(1);
    const depth = (word: number, steps = 0): number =>
      word < 0 || steps > size ? steps : depth(heads[word], steps + 1);
    expect(Math.max(...heads.map((_, word) => depth(word)))).toBeLessThanOrEqual(size);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
