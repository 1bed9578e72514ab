import fc from "fast-check";
import { expect, test } from "vitest";
import { BlockCutter } from "../../src/runtime/cutter.ts";
import { Gap, tokenize } from "../../src/text/tokens.ts";
import { anyText, inPieces } from "../text/arbitraries.ts";

const SIZES = { step: 4, before: 2, after: 3, paragraphGap: Gap.paragraph };
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

function cut(pieces) {
  const cutter = new BlockCutter(SIZES);
  return { blocks: [...[...pieces].flatMap((piece) => cutter.push(piece)), ...cutter.end()], rest: cutter.rest };
}

test("blocks do not depend on how the text arrives, and lose none of it", () => {
  fc.assert(
    fc.property(anyText(), sizes, (text, sizes) => {
      const { blocks, rest } = cut(inPieces(text, sizes));
      expect(blocks).toEqual(cut([text]).blocks);
      expect(blocks.map(({ ownText }) => ownText).join("") + rest).toBe(text);
      expect(blocks.flatMap(({ ends }) => ends)).toEqual(tokenize(text).ends);
      for (const { excerpt, offset, ends } of blocks) {
        expect(
          tokenize(excerpt.text)
            .ends.slice(excerpt.from, excerpt.to)
            .map((end) => offset + end),
        ).toEqual(ends);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
