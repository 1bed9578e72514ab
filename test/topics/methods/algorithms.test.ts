import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../src/random.ts";
import { readTurns } from "../../../src/topics/input/sources.ts";
import { blockCosines } from "../../../src/topics/lexical/similarity.ts";
import { arabicTerms, plainTerms } from "../../../src/topics/lexical/terms.ts";
import { c99 } from "../../../src/topics/methods/c99.ts";
import { bestBoundaries } from "../../../src/topics/methods/proposal.ts";
import { decode } from "../../../src/topics/model/decode.ts";
import { mergeAtRandom, toBoundaries } from "../../../src/topics/segments.ts";

const DECODING = { threshold: 0.5, exactness: 0.35, widest: 12 };
const seed = { seed: 1 };
const chances = fc
  .array(fc.integer({ min: 0, max: 100 }), { minLength: 2, maxLength: 60 })
  .map((all) => Float32Array.from(all, (n) => (n / 100) ** 3));

test("block cosines equal those of the summed vectors", () => {
  const vectors = fc.array(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 }), {
    minLength: 8,
    maxLength: 8,
  });
  const edges = fc.array(fc.integer({ min: 0, max: 8 }), { minLength: 4, maxLength: 4 }).map((all) => all.sort());
  fc.assert(
    fc.property(vectors, edges, (all, [a, b, c, d]) => {
      const [x, y] = [all.slice(a, b), all.slice(c, d)].map((block) =>
        [0, 1, 2].map((i) => block.reduce((sum, v) => sum + v[i], 0)),
      );
      const expected = (x[0] * y[0] + x[1] * y[1] + x[2] * y[2]) / (Math.hypot(...x) * Math.hypot(...y)) || 0;
      expect(
        blockCosines(
          all.map((vector) => Float32Array.from(vector)),
          8,
        )(a, b, c, d),
      ).toBeCloseTo(expected, 6);
    }),
    seed,
  );
});

test("the decoder finds one boundary where the chance of it is spread over three gaps", () => {
  const spread = new Float32Array(30);
  spread.set([0.3, 0.4, 0.3], 14);
  expect(decode(spread, DECODING)).toEqual([15]);
});

test("the decoder gives back boundaries that are certain, and keeps those that are fixed", () => {
  fc.assert(
    fc.property(chances, (all) => {
      const sure = [...all.keys()].filter((at) => at > 0 && all[at] > 0.6);
      expect(
        decode(
          all.map((chance) => Number(chance > 0.6)),
          DECODING,
        ),
      ).toEqual(sure);
      expect(decode(all.toReversed(), DECODING, sure)).toEqual(expect.arrayContaining(sure));
    }),
    seed,
  );
});

test("a count is met exactly, as far as there are gaps", () => {
  fc.assert(
    fc.property(chances, fc.integer({ min: 1, max: 70 }), (scores, count) => {
      const chosen = bestBoundaries({ scores, boundaries: decode(scores, DECODING) }, count, [1]);
      expect(new Set(chosen).size).toBe(Math.min(count, scores.length - 1));
      expect(chosen[0]).toBe(1);
    }),
    seed,
  );
});

test("drafts merge 1, 2, 3 and 4 segments 60, 20, 15 and 5% of the time", () => {
  const draft = mergeAtRandom(Array(30_000).fill(1), new Random(1));
  const shares = [1, 2, 3, 4].map((span) => draft.filter((length) => length === span).length / draft.length);
  expect(shares).toEqual([0.6, 0.2, 0.15, 0.05].map((share) => expect.closeTo(share, 1.7)));
  expect(toBoundaries([6, 3, 4])).toEqual(
    expect.arrayContaining(toBoundaries(mergeAtRandom([6, 3, 4], new Random(2)))),
  );
});

test("the Arabic forms unite spellings and affixes, and drop stop words of the dialects too", () => {
  expect([...arabicTerms("والمكتبات في المكتبة بالمكتبه مَكْتَبَة عشان كده").values()]).toEqual([4]);
  expect(plainTerms("المكتبة بالمكتبه").size).toBe(2);
  expect([...plainTerms("The connections were connected")]).toEqual([["connect", 2]]);
});

test("C99 refuses more utterances than it can compare", async () => {
  await expect(c99(Array(3001).fill(new Map()))).rejects.toThrow(/at most 3000 utterances/);
});

test("speakers and times are read off lines, but a stray colon is no speaker", () => {
  expect(readTurns("[01:02] Dr Noor: hello\r\n\r\n客服：您好\nit is 10:30")).toEqual([
    { text: "hello", speaker: "Dr Noor", startTime: 62, start: 0, end: 22, newParagraph: true },
    { text: "您好", speaker: "客服", start: 26, end: 31, newParagraph: true },
    { text: "it is 10:30", start: 32, end: 43, newParagraph: false },
  ]);
  expect(readTurns("Note: one\ntwo\nthree")[0]).toMatchObject({ text: "Note: one" });
});
