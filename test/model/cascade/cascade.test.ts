import fc from "fast-check";
import { expect, test } from "vitest";
import { rescore } from "../../../src/model/cascade/cascade.ts";
import { arcClassifier } from "../../../src/model/cascade/doubts.ts";
import { diskFolder } from "../../../src/model/folder/disk.ts";
import { cutIntoPieces, tokenizePassage } from "../../../src/model/network/sequence.ts";
import { Networks } from "../../../src/model/networks.ts";
import { describeModel } from "../../../src/pipeline/load.ts";

const { tokenizer } = await Networks.open((await describeModel("small")).spec, diskFolder);
const sequenceOf = (text) => cutIntoPieces(tokenizer, tokenizePassage({ text }));
/** One piece a token, with a comma after every ninth word. */
const sequence = sequenceOf("the the the the the the the the the, ".repeat(60));
const SURE = -9;

/** A network that answers `logitAt` for each token, and keeps the windows that it was given. */
function reader(logitAt) {
  const windows = [];
  const encodeWindow = async (_, from, to) => {
    windows.push([from, to]);
    return { logits: Float32Array.from({ length: 2 * (to - from) }, (_, arc) => logitAt(from + (arc >> 1))) };
  };
  return { size: 100, windows, open: async () => ({ encodeWindow }) };
}

const stage = (shares, kinds = ["word", "mark"]) => ({
  arcs: Object.fromEntries(kinds.map((kind) => [kind, { latin: { pieces: 500, fade: 1, shares } }])),
});

async function run(doubts, stages, readers) {
  const logits = new Float32Array(2 * sequence.forms.length).fill(SURE);
  for (const [token, logit] of doubts) logits[2 * token] = logit;
  const open = { from: 0, to: sequence.forms.length, distanceOf: (arc) => Math.abs(logits[arc]) };
  await rescore({ sequence, logits }, open, { stages, context: 20 }, readers);
  return logits.filter((_, arc) => arc % 2 === 0);
}

test("a doubt is read with its context, and takes each network's share", async () => {
  const larger = reader(() => 4);
  const logits = await run([[100, 1]], [stage([0.25, 0.5])], [larger]);
  expect(larger.windows).toEqual([[80, 121]]);
  expect(logits[100]).toBe(2.25);
  expect(logits.filter((logit) => logit === SURE)).toHaveLength(logits.length - 1);
});

test("the last network reads only what the one before it left in doubt", async () => {
  const [medium, base] = [reader((token) => (token === 100 ? 8 : 0.5)), reader(() => -3)];
  const doubts = [
    [100, 0],
    [400, 0],
  ];
  const logits = await run(doubts, [stage([0, 1]), stage([0, 1])], [medium, base]);
  expect(medium.windows).toHaveLength(2);
  expect(base.windows).toEqual([[380, 421]]);
  expect([logits[100], logits[400]]).toEqual([8, -3]);
});

test("a network is not asked about a kind of gap that its stage leaves out", async () => {
  const larger = reader(() => 4);
  const doubts = [
    [99, 0],
    [100, 0],
  ];
  const logits = await run(doubts, [stage([0, 1], ["mark"])], [larger]);
  expect([logits[99], logits[100]]).toEqual([4, 0]);
});

test("every strong doubt is settled exactly once, from its own token, in windows that fit", async () => {
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.nat(599), { maxLength: 120 }), async (tokens) => {
      const larger = reader((token) => token);
      const doubts = tokens.map((token) => [token, 0.5]);
      const logits = await run(doubts, [stage([1, 1])], [larger]);
      for (const token of tokens) expect(logits[token]).toBe(token + 0.5);
      for (const [from, to] of larger.windows) expect(to - from).toBeLessThanOrEqual(101);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  ["He left. She stayed.", 2, ["mark", "latin"]],
  ["ذهب عام 1990، ثم عاد", 3, ["mark", "arabic"]],
  ["他走了，天黑了", 1, ["word", "unspaced"]],
  ["he left she stayed?", 1, ["unpunctuated", "latin"]],
  ["ذهب ثم عاد", 0, ["word", "arabic"]],
  ["он ушёл ".repeat(40), 7, ["unpunctuated", "other"]],
])("the gaps of %j have a kind and a script", (text, token, expected) => {
  expect(arcClassifier(sequenceOf(text))(2 * token)).toEqual(expected);
});
