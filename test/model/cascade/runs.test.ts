import fc from "fast-check";
import { expect, test } from "vitest";
import { WINDOW_COST, worthwhileRuns } from "../../../src/model/cascade/runs.ts";

const doubtsAt = (places) =>
  places.map(([piece, worth], arc) => ({ arc, worth, start: Math.max(piece - 20, 0), end: piece + 20 }));

const profitOf = (doubts, runs) =>
  runs.reduce((sum, [first, last]) => {
    const worth = doubts.slice(first, last + 1).reduce((total, doubt) => total + doubt.worth, 0);
    return sum + worth - (doubts[last].end - doubts[first].start) - WINDOW_COST;
  }, 0);

function* everyChoice(from, count) {
  if (from >= count) return yield [];
  yield* everyChoice(from + 1, count);
  for (let last = from; last < count; last++)
    for (const rest of everyChoice(last + 1, count)) yield [[from, last], ...rest];
}

test("the runs are in order, and no other choice gains more", () => {
  const places = fc.array(fc.tuple(fc.nat(300), fc.nat(90)), { maxLength: 7 });
  fc.assert(
    fc.property(places, (given) => {
      const doubts = doubtsAt(given.toSorted((a, b) => a[0] - b[0]));
      const runs = worthwhileRuns(doubts);
      const choices = [...everyChoice(0, doubts.length)];
      expect(choices).toContainEqual(runs);
      expect(profitOf(doubts, runs)).toBe(Math.max(...choices.map((choice) => profitOf(doubts, choice))));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a faint doubt is taken beside a strong one, and left when it is alone", () => {
  const doubts = doubtsAt([
    [50, 100],
    [55, 10],
    [200, 10],
  ]);
  expect(worthwhileRuns(doubts)).toEqual([[0, 1]]);
});
