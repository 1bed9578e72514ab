import { expect, test } from "vitest";
import { flatten, joinArcs } from "../../src/tree/variants.ts";

const arcs = { heads: [2, 0, 2, 2], labels: ["nsubj", "root", "obj", "punct"] };

test.each([
  ["full-orig", [2, 0, 2, 2], "nsubj root obj punct"],
  ["flat-orig", [0, 1, 2, 3], "root dep obj punct"],
  ["flat-direct", [0, 1, 2, 3], "root dep obj dep"],
  ["flat-none", [0, 1, 2, 3], "root dep dep dep"],
] as const)("%s", (variant, heads, labels) => {
  expect(flatten(arcs, variant)).toEqual({ heads, labels: labels.split(" ") });
});

test("joined sentences keep their roots under the artificial one", () => {
  expect(joinArcs([arcs, arcs]).heads).toEqual([2, 0, 2, 2, 6, 0, 6, 6]);
});
