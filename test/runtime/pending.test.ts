import { expect, test, vi } from "vitest";
import { Cutter, layoutFor } from "../../src/runtime/blocks.ts";
import { Boundaries } from "../../src/runtime/pending.ts";
import { decodeFlat, NEVER } from "../../src/tree/flat.ts";

vi.mock("../../src/tree/flat.ts", { spy: true });

test("a stretch in which no sentence may end is not decoded again for every block", () => {
  const tokens = 30_000;
  const cutter = new Cutter(layoutFor({ newlines: "auto", full: false }));
  const boundaries = new Boundaries(0, { maxLength: 100 });
  const sentences = [...cutter.push("\u0301 ".repeat(tokens)), ...cutter.end()].flatMap((block) =>
    boundaries.push(block, new Float32Array(block.ends.length).fill(NEVER)),
  );
  expect(sentences).toHaveLength(1);
  const decoded = vi.mocked(decodeFlat).mock.results.reduce((sum, { value }) => sum + value.length, 0);
  expect(decoded).toBeLessThan(4 * tokens);
});
