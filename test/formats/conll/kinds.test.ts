import { expect, test } from "vitest";
import { readDocuments } from "../../../src/formats/documents.ts";
import { block, collect, fromConllu, sample, scratch, written } from "../samples.ts";

const read = (name: string, content: string) => collect(readDocuments(scratch(name, content)));

test("CoNLL-U in a .conll file is read as CoNLL-U", async () => {
  expect(await read("a.conll", sample("sample.conllu"))).toEqual(await fromConllu(sample("sample.conllu")));
});

test("CoNLL-U Plus is read by its declared columns, and the extra ones go to MISC", async () => {
  const plus = "# global.columns = FORM HEAD ID DEPREL NER:TAG\n#\t2\t1\tdep\t_\nMia\t0\t2\troot\tPER\n\n";
  expect(await written(await fromConllu(plus))).toBe(block("1 # 2 dep", "2 Mia 0 root _ NER:TAG=PER"));
  await expect(fromConllu(plus.replace("\tPER", ""))).rejects.toThrow("line 3: expected the 5 columns");
});

test.each([
  ["وكتبها", "و كتب ها", "و+ كتب +ها"],
  ["وله", "و ل ه", "و+ ل +ه"],
  ["وهم", "و هم", "و+ هم"],
  ["للمدير", "ل المدير", "ل+ المدير"],
  ["سيارتها", "سيارة ها", "سيارة +ها"],
])("CoNLL-X marks the clitics of %s as CATiB does", async (token, words, marked) => {
  const rows = words.split(" ").map((form, i) => `${i + 1} ${form}`);
  const conllx = await written(await fromConllu(block(`1-${rows.length} ${token}`, ...rows)), "conllx");
  const [{ text, sentences }] = await read("a.conllx", conllx);
  expect([text, sentences[0].words.map(({ form }) => form).join(" ")]).toEqual([token, marked]);
});

test.each([
  ["I can't.", "I can't."],
  ["Something else", "I ca n't ."],
  ["I can't. More", "I ca n't ."],
])("CoNLL-X takes its spaces from # text only if that spells its words: %s", async (comment, text) => {
  const [document] = await read("a.conllx", block(`# text = ${comment}`, "1 I", "2 ca", "3 n't", "4 ."));
  expect(document.text).toBe(text);
});
