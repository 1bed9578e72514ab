import { expect, test } from "vitest";
import { documentOfTexts, newSentence } from "../../../src/document/assemble.ts";
import { writeConllu } from "../../../src/formats/conll/conllu.ts";
import { readConllx } from "../../../src/formats/conll/conllx.ts";
import { splitLines } from "../../../src/formats/io/lines.ts";
import { fromConllu } from "../samples.ts";

async function written(documents) {
  let text = "";
  for await (const chunk of writeConllu(documents)) text += chunk;
  return text;
}

test("text that is not composed is written as NFC, and read back as it was", async () => {
  const text = "عَل\u0651\u064eمَ cafe\u0301 \u2126";
  const conllu = await written([documentOfTexts([newSentence({ text })])]);
  expect(conllu).toBe(conllu.normalize());
  expect(conllu).toContain(`# text = ${text.normalize()}\n`);
  expect((await fromConllu(conllu))[0].text).toBe(text);
});

test("CATiB's trees become CoNLL-U with an id, multiword tokens and the text that they spell", async () => {
  const rows = ["و+ 2", "بداية 0", "+ه 2"].map(
    (row, w) => `${w + 1}\t${row.replace(" ", "\t_\tNOM\t_\t_\t")}\tMOD\t_\t_\n`,
  );
  const conllu = await written(readConllx(splitLines([`# text = و+ بداية +ه\n${rows.join("")}\n`])));
  expect(conllu).toContain("# sent_id = 1\n# text = وبدايته\n1-3\tوبدايته\t");
  expect((await fromConllu(conllu))[0].sentences[0].words.map(({ form }) => form)).toEqual(["و+", "بداية", "+ه"]);
});
