import fc from "fast-check";
import { bfsFromNode } from "graphology-traversal";
import { expect, test } from "vitest";
import { toGraph } from "../../src/document/graph.ts";
import { walk } from "../../src/tree/walk.ts";
import { block, fromConllu, sample, trees } from "../formats/samples.ts";

test("a document's words hang under one root, from head to dependent", async () => {
  const [document] = await fromConllu(sample("sample.conllu"));
  const graph = toGraph(document);
  expect(graph.mapOutNeighbors("0", (_, { form }) => form)).toEqual(["swim", "likes", "wins"]);
  expect(graph.getEdgeAttribute("7", "8", "deprel")).toBe("obj");
  expect(toGraph(document.sentences[1]).order).toBe(7);
});

test("the walk ends sentences where graphology's traversal does, also when subtrees interleave", async () => {
  const property = fc.asyncProperty(trees, fc.nat(255), async (tree, detached) => {
    const heads = tree.map((head, i) => (detached & (1 << i) ? 0 : head));
    const graph = toGraph((await fromConllu(block(...heads.map((head, i) => `${i + 1} w ${head}`))))[0]);
    const ends = graph.mapOutNeighbors("0", (top) => {
      let rightmost = 0;
      bfsFromNode(graph, top, (node) => {
        rightmost = Math.max(rightmost, Number(node));
      });
      return rightmost;
    });
    expect(walk(heads)).toEqual(ends.sort((a, b) => a - b));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
