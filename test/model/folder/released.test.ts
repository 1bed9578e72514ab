import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { load } from "../../../src/index.ts";

test("a model folder of the first release parses as it did then", async () => {
  const lines = readFileSync("test/fixtures/released/parsed.conllu", "utf8").split("\n");
  const texts = lines.flatMap((line) => /^# text = (.*)/.exec(line)?.[1] ?? []);
  const rows = lines.filter((line) => /^\d+\t/.test(line)).map((line) => line.split("\t"));

  const model = await load("test/fixtures/released/model", { threads: 1 });
  const { sentences } = await model.parse(texts.join(" "));
  await model.close();
  expect(sentences.map(({ text }) => text)).toEqual(texts);
  expect(sentences.flatMap(({ words }) => words.map((w) => [w.form, w.upos, `${w.head}`, w.deprel]))).toEqual(
    rows.map((cells) => [cells[1], cells[3], cells[6], cells[7]]),
  );
});
