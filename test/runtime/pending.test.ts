import { expect, test, vi } from "vitest";
import { presegmentedLogits } from "../../src/model/arcs/overrides.ts";
import { ProseStream } from "../../src/prose/stream.ts";
import { Blocks, blockSizes } from "../../src/runtime/blocks.ts";
import { collect } from "../../src/runtime/streams.ts";
import { segment } from "../../src/segment.ts";
import { ALWAYS, decodeFlat } from "../../src/tree/flat.ts";

vi.mock("../../src/tree/flat.ts", { spy: true });

const blocksOf = (text) => new Blocks(new ProseStream([text]), blockSizes({ newlines: "auto", full: false }));

test("a stretch in which no sentence may end is not decoded again for every block", async () => {
  const tokens = 30_000;
  const never = async (block) => ({ logits: presegmentedLogits(block) });
  const sentences = segment(blocksOf("\u0301 ".repeat(tokens)), { thresholdLogit: 0, maxLength: 100 }, never);
  expect(await collect(sentences)).toHaveLength(1);
  const decoded = vi.mocked(decodeFlat).mock.results.reduce((sum, { value }) => sum + value.length, 0);
  expect(decoded).toBeLessThan(4 * tokens);
});

test("each token's output comes out with its sentence, across blocks too", async () => {
  const text = "one two three four five six seven . ".repeat(130).replaceAll("six seven . one two", "six seven");
  const score = async ({ starts, ends, excerpt }) => {
    const outputs = starts.map((start, t) => text.slice(start, ends[t]));
    const logits = Float32Array.from(outputs, (form) => (form === "six" ? 5 : -5));
    return { logits: excerpt.closes ? logits.fill(ALWAYS, -1) : logits, outputs };
  };
  const sentences = await collect(segment(blocksOf(text), { thresholdLogit: 0 }, score));
  expect(sentences).toHaveLength(131);
  expect(sentences.map(({ outputs }) => outputs.join(" "))).toEqual(sentences.map(({ text }) => text));
});
