import { expect, test } from "vitest";
import { block, fromConllu, sample, samplePath, scratch } from "../formats/samples.ts";
import { fasila, linesOf, recordsOf } from "./command.ts";

const TEXT = "  I can't  stay.\tNobody\r\nspoke.\n\n今天下雨了。我们没有出门。\n\nوكتبها بالأمس.\n";

test("the CoNLL-U holds the text exactly, in the sentences of segment", async () => {
  const [{ text, sentences }] = await fromConllu(fasila(["parse"], TEXT).stdout);
  expect(text).toBe(TEXT);
  const segments = recordsOf(fasila(["segment", "--to", "jsonl"], TEXT).stdout);
  expect(sentences).toMatchObject(segments.map(({ start, end }) => ({ start, end })));
  for (const { words } of sentences) expect(words.filter(({ head }) => head === 0)).toHaveLength(1);
});

test("CoNLL-U input keeps all but its tree and the enhanced graph that went with it", () => {
  const blanked = (conllu: string): string => conllu.replace(/^(\d+(?:\t[^\t]*){5})\t[^\t]*\t[^\t]*/gm, "$1\t_\t_");
  const given = blanked(sample("sample.conllu"));
  const { stdout } = fasila(["parse", "--from", "conllu"], given);
  expect(given).toMatch(/^\d+\.1\t/m);
  // The Arabic document has no lemmas or features, and so gets some.
  const filled = /^(\d+\t\S+)\t\S+(\t\S+\t_)\t\S+/gm;
  const arabic = stdout.lastIndexOf("# newdoc", stdout.indexOf("القطار"));
  expect(stdout).toContain("القطار\tقطار\tNOUN");
  const kept = stdout.slice(0, arabic) + stdout.slice(arabic).replace(filled, "$1\t_$2\t_");
  expect(blanked(kept)).toBe(given.replace(/^\d+\.\d.*\n/gm, "").replace(/^(\d+(?:\t[^\t]*){7})\t[^\t]*/gm, "$1\t_"));
  expect(stdout).not.toMatch(/^\d+(\t[^\t]*){5}\t_/m);
});

test("CoNLL-X input keeps its words and tags", () => {
  const columns = (conll: string) =>
    linesOf(conll).map((line) => line.split("\t").filter((_, c) => [0, 1, 3].includes(c)));
  expect(columns(fasila(["parse", samplePath("sample.conllx"), "--to", "conllx"]).stdout)).toEqual(
    columns(sample("sample.conllx")),
  );
});

test.each([["--from", "lines"], ["--presegmented"]])("%s takes each line as one sentence", (...flags) => {
  const { stdout } = fasila(["parse", ...flags], "We left. It rained.\nand then\n");
  expect(stdout.match(/(?<=^# text = ).*/gm)).toEqual(["We left. It rained.", "and then"]);
});

test("records become documents, and sentence ids run on across files", () => {
  const first = scratch("a.jsonl", '{"id":"x\\ny","text":"One."}\n{"id":2,"text":"Two."}\n');
  const second = scratch("b.txt", "Three.\n");
  expect(fasila(["parse", first, second]).stdout.match(/(?<=^# (newdoc id|sent_id) = ).*/gm)).toEqual([
    ...["x y", "1", "2", "2"],
    ...[second, "3"],
  ]);
});

test("records come back with words whose offsets are into their text", () => {
  const input = `${JSON.stringify({ text: TEXT })}\n`;
  const [{ sentences }] = recordsOf(fasila(["parse", "--from", "jsonl", "--to", "jsonl"], input).stdout);
  const words: { form: string; start: number; end: number }[] = sentences.flatMap(({ words }: { words: [] }) => words);
  expect(words.map(({ start, end }) => TEXT.slice(start, end))).toEqual(words.map(({ form }) => form));
  expect(words.map(({ form }) => form).join("")).toBe(TEXT.replace(/\s/g, ""));
});

test("a sentence past the limit is refused with its file and line", () => {
  const path = scratch("long.conllu", block("1 a") + block(...Array.from({ length: 5001 }, (_, w) => `${w + 1} a`)));
  expect(fasila(["parse", path])).toMatchObject({
    status: 1,
    stderr: `fasila: ${path}:3: a sentence of 5001 words is past the limit of 5000\n`,
  });
});
