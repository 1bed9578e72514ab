import { expect, test } from "vitest";
import { rejoinClitics } from "../../../src/training/data/clitics.ts";
import { fromConllu } from "../../formats/samples.ts";

async function rejoined(...words: string[]) {
  const lines = words.map((word, w) => {
    const [form, upos, head, misc = "_"] = word.split(" ");
    return `${[w + 1, form, "_", upos, "_", "_", head, "dep", "_", misc].join("\t")}\n`;
  });
  const [{ sentences }] = await fromConllu(`${lines.join("")}\n`);
  rejoinClitics(sentences);
  return sentences[0].text;
}

test("clitics that a treebank writes apart are joined, as people write them", async () => {
  const words = ["و CCONJ 2", "أعطى VERB 0", "ه PRON 2", "سيارة NOUN 2", "ها PRON 4", "ل ADP 7", "الطالب NOUN 2"];
  expect(await rejoined(...words)).toBe("وأعطاه سيارتها للطالب");
});

test("a treebank that has them joined is left alone", async () => {
  expect(await rejoined("و CCONJ 2 SpaceAfter=No", "قال VERB 0", "هم PRON 2")).toBe("وقال هم");
});
