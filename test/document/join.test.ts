import fc from "fast-check";
import { expect, test } from "vitest";
import { type ConvertOptions, convert } from "../../src/formats/convert.ts";
import { block, fromConllu, sample, treebanks, written } from "../formats/samples.ts";

const converted = async (text: string, options: ConvertOptions): Promise<string> =>
  written(convert(await fromConllu(text), options));

test("a document is one block, renumbered throughout", async () => {
  const text =
    block("# newdoc id = d", "1 a 0 root 0:root") +
    block("# note", "1-2 bc", "1 b 2 det 2.1:det", "2 c 0 root", "2.1 e _ _ 2:conj");
  expect(await converted(text, { variant: "full" })).toBe(
    block(
      ...["# newdoc id = d", "# sent_id = 1", "# text = a bc", "# variant = full-orig"],
      ...["# sentence 1-1", "# 1-1 # newdoc id = d", "# sentence 2-3", "# 2-3 # note"],
      ...["1 a 0 root 0:root", "2-3 bc", "2 b 3 det 3.1:det", "3 c 0 root", "3.1 e _ _ 3:conj"],
    ),
  );
});

test("splitting a full-orig tree gives back the bytes", async () => {
  const property = fc.asyncProperty(treebanks, async (text) => {
    expect(await converted(await converted(text, { variant: "full-orig" }), { split: true })).toBe(text);
  });
  const severalRoots = block("1 a 0 root", "2 b 0 root") + block("1 c 0 root");
  await fc.assert(property, { seed: 1, numRuns: 300, examples: [[sample("sample.conllu")], [severalRoots]] });
});

test.each(["flat-orig", "flat-direct", "flat-none"] as const)(
  "splitting a %s tree gives back the sentences",
  async (variant) => {
    const shape = async (text: string) =>
      (await fromConllu(text)).flatMap(({ sentences }) => sentences.map(({ text, comments }) => ({ text, comments })));
    const property = fc.asyncProperty(treebanks, async (text) => {
      expect(await shape(await converted(await converted(text, { variant }), { split: true }))).toEqual(
        await shape(text),
      );
    });
    await fc.assert(property, { seed: 2, numRuns: 30 });
  },
);

test("another tool's tree is split by the walk, and words of interleaved subtrees are reattached", async () => {
  const tree = block("# newdoc", "# sent_id = s", "1 a 0 root", "2 b 4 obj", "3 c 1 obj", "4 d 0 root");
  expect(await converted(tree, { split: true })).toBe(
    block("# newdoc", "# sent_id = s-1", "# text = a b c", "1 a 0 root", "2 b 1 dep", "3 c 1 obj") +
      block("# sent_id = s-2", "# text = d", "1 d 0 root"),
  );
});

test("words without heads have flat trees, but no full one", async () => {
  expect(await converted(block("1 a", "2 b"), { variant: "flat" })).toContain(block("1 a 0 root", "2 b 1 dep"));
  await expect(converted(block("1 a"), { variant: "full" })).rejects.toThrow("line 1: full-orig needs trees");
});
