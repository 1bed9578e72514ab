import fc from "fast-check";
import { expect, test } from "vitest";
import { buildLattice, chancesOf } from "../../../src/topics/model/lattice.ts";

const score = fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10);
const sizes = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 2, maxLength: 8 });

test("the chances of the gaps are those that listing every segmentation gives", () => {
  const scores = fc.array(score, { minLength: 44, maxLength: 44 });
  const property = fc.property(sizes, fc.constantFrom(2, 20, 150), fc.nat(7), scores, (all, typical, draft, given) => {
    const fixed = draft > 0 && draft < all.length ? [draft] : [];
    const lattice = buildLattice(
      all.map((size) => ({ size })),
      typical,
      new Set(fixed),
    );
    const [gaps, spans] = [Float32Array.from(all, (_, at) => given[at]), Float32Array.from(given.slice(8))];

    const expected = all.map(() => 0);
    let total = 0;
    for (let mask = 0; mask < 2 ** all.length; mask += 2) {
      const cuts = [...all.keys()].filter((at) => mask & (1 << at));
      const nodes = [0, ...cuts.map((at) => lattice.nodeOf[at]), lattice.edges.length - 1];
      const steps = nodes.slice(1).map((b, at) => [nodes[at], b]);
      if (steps.some(([a, b]) => a >= b || a < lattice.earliest[b])) continue;
      const parts = [...cuts.map((at) => gaps[at]), ...steps.map(([a, b]) => spans[lattice.offsets[b] + a])];
      const odds = Math.exp(parts.reduce((sum, part) => sum + part));
      total += odds;
      for (const at of cuts) expected[at] += odds;
    }

    const chances = chancesOf(lattice, spans, gaps);
    expect(chances.logTotal).toBeCloseTo(Math.log(total), 4);
    expect([...chances.gaps]).toEqual(expected.map((odds) => expect.closeTo(odds / total, 4)));
    for (const at of fixed) expect(chances.gaps[at]).toBeCloseTo(1, 4);
  });
  fc.assert(property, { seed: 1 });
});

test("ten times the utterances make about ten times the spans", () => {
  const spansOf = (length) => buildLattice(Array(length).fill({ size: 3 }), 1800, new Set()).spans;
  expect(spansOf(300_000) / spansOf(30_000)).toBeLessThan(11);
});
