import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { markUnit, readCorpus } from "../../../src/training/data/corpus.ts";
import { isMark, UNKNOWN } from "../../../src/training/data/marked.ts";
import { carriedLogits } from "../../../src/training/data/scored.ts";
import { markParagraph } from "../../../src/training/data/weak-labels.ts";
import { without } from "../../../src/training/noise/punctuation.ts";

test.each([
  ["“Who is there?” Mr. Okafor whispered again.", "”", 0],
  ["“Who is there?” The door stayed shut.", "”", 1],
  ["“Who is there?” Okafor opened the door.", "”", UNKNOWN],
  ["سأل: «متى نصل؟» لم يجبه السائق.", "»", 1],
  ["「また明日。」と言って帰った。", "」", 0],
])("in unlabelled text, the quotation of %j gets its label", (text, closer, label) => {
  expect(markParagraph(text).find(({ form }) => form === closer).boundary).toBe(label);
});

test("a teacher's logit for a comma passes to the word before it when the comma is dropped", async () => {
  const file = join(mkdtempSync(join(tmpdir(), "fasila-")), "scored.jsonl");
  const boundaries = [
    [5, 1],
    [17, 0.5],
    [24, 1],
  ];
  writeFileSync(file, JSON.stringify({ text: "عنوان\n\nجاء الولد، ثم ذهب", boundaries }));
  const corpus = await readCorpus({ file, scored: true });
  const clean = markUnit(corpus, corpus.units[1], "flat-orig");
  const noisy = without(
    clean.map((token, t) => ({ ...token, origins: [t] })),
    isMark,
  );
  expect(carriedLogits(clean, noisy)).toEqual([-8000, 0, -8000, -(2 ** 31)]);
});
