import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { diskFolder } from "../../../src/model/folder/disk.ts";
import { cutIntoPieces, tokenizePassage } from "../../../src/model/network/sequence.ts";
import { Networks } from "../../../src/model/networks.ts";
import { scoreWords } from "../../../src/model/words/scores.ts";
import { findWords } from "../../../src/model/words/splitter.ts";
import { describeModel } from "../../../src/pipeline/load.ts";
import { anyText } from "../../text/arbitraries.ts";

const networks = await Networks.open((await describeModel()).spec, diskFolder);
const PROSE = "The river rose, and the road was closed. وصل المزارعون متأخرين، فباعوا ما معهم. 他们只好回家。 ";

const sequenceOf = (text) => cutIntoPieces(networks.tokenizer, tokenizePassage({ text }));

/** Every number that the encoder and the word stage give for a text. */
async function scoresOf(network, text) {
  const encoded = await network.encode(sequenceOf(text));
  const words = await findWords(network, encoded, [0, encoded.sequence.forms.length]);
  const { arcs, tags, labelling } = await scoreWords(network, encoded, words, true);
  const arrays = [encoded.vectors, encoded.logits, arcs[0].scores, tags, labelling];
  return { words, arrays: arrays.map((array) => Buffer.from(array.slice().buffer).toString("base64")) };
}

test("texts that share a call of each graph get, to the bit, the scores that they get alone", async () => {
  const text = fc
    .tuple(anyText(), fc.constantFrom("a", "!".repeat(60), PROSE, PROSE.repeat(3), PROSE.repeat(9)))
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 2, maxLength: 20 }), async (texts) => {
      const alone = [];
      for (const text of texts) alone.push(await scoresOf(networks.first, text));
      expect(await Promise.all(texts.map((text) => scoresOf(networks.first, text)))).toEqual(alone);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("texts that begin together take one call of each graph", async () => {
  const calls = vi.spyOn(networks.first.graphs, "run");
  await Promise.all([PROSE, "Short.", PROSE.repeat(4)].map((text) => scoresOf(networks.first, text)));
  expect(calls.mock.calls.map(([name]) => name)).toEqual(["encoder", "splitter", "parser"]);
  calls.mockRestore();
});
