import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeFlat } from "../../src/tree/flat.ts";
import { decodeDocument, decodeSentence } from "../../src/tree/spanning.ts";
import { walk } from "../../src/tree/walk.ts";

function* assignments(size, choices, heads = []) {
  if (heads.length === size) yield heads;
  else for (const head of choices(heads.length + 1)) yield* assignments(size, choices, [...heads, head]);
}

const isTree = (heads) =>
  heads.every((_, i) => {
    let node = i + 1;
    for (let steps = 0; node !== 0 && steps <= heads.length; steps++) node = heads[node - 1];
    return node === 0;
  });

const bandScores = fc
  .record({ size: fc.integer({ min: 1, max: 6 }), band: fc.integer({ min: 1, max: 4 }) })
  .chain(({ size, band }) => {
    const length = size * (2 * band + 1);
    return fc
      .array(fc.integer({ min: -20, max: 20 }), { minLength: length, maxLength: length })
      .map((scores) => ({ size, band, scores: Float32Array.from(scores) }));
  });

test.each([
  ["document", decodeDocument, () => true],
  ["sentence", decodeSentence, (heads) => heads.filter((head) => head === 0).length === 1],
])("the %s decoder finds the best of all trees within the band", (_, decode, allowed) => {
  fc.assert(
    fc.property(bandScores, (arcs) => {
      const { size, band, scores } = arcs;
      const total = (heads) =>
        heads.reduce((sum, head, i) => sum + scores[i * (2 * band + 1) + band + (head && head - 1 - i)], 0);
      const choices = (node) =>
        [...Array(size + 1).keys()].filter((head) => head === 0 || (head !== node && Math.abs(head - node) <= band));
      const best = Math.max(
        ...[...assignments(size, choices)].filter((heads) => isTree(heads) && allowed(heads)).map(total),
      );
      const heads = [...decode(arcs)];
      expect(isTree(heads) && allowed(heads) && heads.every((head, i) => choices(i + 1).includes(head))).toBe(true);
      expect(total(heads)).toBe(best);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("the flat decoder finds the best boundaries that keep to the lengths, whenever any do", () => {
  const token = fc.record({ length: fc.integer({ min: 1, max: 4 }), score: fc.integer({ min: -9, max: 9 }) });
  fc.assert(
    fc.property(
      fc.array(token, { minLength: 1, maxLength: 9 }),
      fc.integer({ min: 1, max: 8 }),
      fc.nat(14),
      (tokens, min, extra) => {
        const max = min + extra;
        const starts = tokens.map((_, t) => tokens.slice(0, t).reduce((sum, { length }) => sum + length + 1, 0));
        const ends = starts.map((start, t) => start + tokens[t].length);
        const fits = (cuts) =>
          cuts
            .map((cut, c) => ends[cut - 1] - starts[cuts[c - 1] ?? 0])
            .every((length) => length >= min && length <= max);
        const total = (cuts) => cuts.reduce((sum, cut) => sum + tokens[cut - 1].score, 0);
        const possible = [...assignments(tokens.length, (node) => [...new Set([0, node - 1])])].map(walk).filter(fits);
        fc.pre(possible.length > 0);
        const found = walk(decodeFlat({ starts, ends, scores: tokens.map(({ score }) => score) }, { min, max }));
        expect(fits(found)).toBe(true);
        expect(total(found)).toBe(Math.max(...possible.map(total)));
      },
    ),
    { seed: 2, numRuns: 400 },
  );
});

test("a token longer than the limit stands alone", () => {
  const arcs = { starts: [0, 3, 14], ends: [2, 13, 16], scores: [-9, -9, 0] };
  expect(walk(decodeFlat(arcs, { min: 1, max: 5 }))).toEqual([1, 2, 3]);
});

test("where subtrees interleave, a sentence ends after the rightmost word of each", () => {
  expect(walk([0, 0, 1, 2])).toEqual([3, 4]);
});
