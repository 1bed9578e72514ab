import { describe, expect, test } from "vitest";
import type { Document } from "../../src/document/document.ts";
import { resegment } from "../../src/document/given-tokens.ts";
import { readDocuments, writeDocuments } from "../../src/formats/documents.ts";
import { readPredictions } from "../../src/formats/tables/predictions.ts";
import { block, collect, sample, samplePath, scratch, written } from "./samples.ts";

const read = (name: string, content?: string): Promise<Document[]> =>
  collect(readDocuments(content === undefined ? samplePath(name) : scratch(name, content)));
const texts = (documents: Document[]): string[][] =>
  documents.map(({ sentences }) => sentences.map(({ text }) => text));

test.each(["conllx", "csv", "jsonl"] as const)("%s comes back as it was", async (format) => {
  expect(await written(await read(`sample.${format}`), format)).toBe(sample(`sample.${format}`));
});

test.each(["conllu", "conllx", "jsonl.gz", "CSV", "parquet", "lines", "tok", "labels"])(
  "sentences survive a .%s file",
  async (extension) => {
    const original = await read("sample.jsonl");
    const path = scratch(`out.${extension}`);
    await writeDocuments(path, original);
    const bare = (documents: Document[]): string[] =>
      texts(documents)
        .flat()
        .map((text) => text.replaceAll(" ", ""));
    expect(bare(await collect(readDocuments(path)))).toEqual(bare(original));
  },
);

test("CATiB's clitics are joined in the text, and keep their + as forms", async () => {
  const [{ text, sentences }] = await read("sample.conllx");
  expect(text).toBe("وكتب رسالته للمدير");
  expect(sentences[0].words.map(({ form }) => form).join(" ")).toBe("و+ كتب رسالة +ه ل+ المدير");
});

test("one sentence a line: blank lines part paragraphs, and CoNLL-U is not mistaken for it", async () => {
  expect((await read("a.txt", " One. \r\nTwo\r\n\r\n\r\nThree"))[0].text).toBe("One. Two\n\nThree");
  await expect(read("a.txt", block("# text = a", "1 a"))).rejects.toThrow("a.txt:2: this is CoNLL-U");
});

describe("BAREC", () => {
  test("rows are grouped and ordered, whatever the separator, letter case, title or empty rows", async () => {
    const table = 'BAREC export\r\n\r\ndocument;SENTENCE;id\r\nd;ten;10\r\n;;\r\ne;other;1\r\nd;"nine; or so";9\r\n';
    expect(texts(await read("a.csv", table))).toEqual([["nine; or so", "ten"], ["other"]]);
  });

  test.each([
    ["ID,Sentence,Document\n1.01022E+10,a,d\n", ":2: a spreadsheet has rounded"],
    ["ID,Sentence,Document\n1,a, b,d\n", ":2: expected 3 columns, found 4"],
    ['ID,Sentence,Document\n1,"a,d\n', "broken CSV"],
    ["ID,Text\n1,a\n", ":1: expected a header"],
  ])("%j is refused", async (table, message) => {
    await expect(read("a.csv", table)).rejects.toThrow(message);
  });

  test("a sentence that a spreadsheet would run stays text, and is read back unchanged", async () => {
    const table = await written(await read("a.txt", "=1+1\n'=2\n"), "barec");
    expect(table).toContain("1,'=1+1,");
    expect(texts(await read("a.csv", table))).toEqual([["=1+1", "'=2"]]);
  });
});

describe("JSON Lines", () => {
  test("sentences are joined by a space, and by nothing in Chinese", async () => {
    expect((await read("sample.jsonl")).map(({ text }) => text)).toEqual([
      "It rained. We stayed in\n\nThen the café opened!",
      "下雨了。我们没出门。",
    ]);
  });

  test("the output of segment is read by its text, whatever its offsets count", async () => {
    const record = {
      text: "😀 a.  b",
      sentences: [
        { text: "😀 a.", start: 0, end: 4 },
        { text: "b", start: 6, end: 7 },
      ],
    };
    expect((await read("a.jsonl", JSON.stringify(record)))[0].sentences.map(({ end }) => end)).toEqual([5, 8]);
  });

  test("text without sentences is never dropped in silence", async () => {
    await expect(written(await read("a.jsonl", '{"text":"a"}'), "lines")).rejects.toThrow("has text but no sentences");
    await expect(read("a.jsonl", '{"text":"a b","sentences":["a"]}')).rejects.toThrow(":1: the sentences end before");
    await expect(read("a.jsonl", '\n{"paragraphs":["a"]}')).rejects.toThrow(':2: "paragraphs.0"');
  });
});

describe("AraSeg", () => {
  const tokens = ["قال", ".", "ثم", "\n", "U.S.", "نام", "\n"];
  const task = JSON.stringify({ doc_id: "d", tokens, labels: [0, 1, 1, 0, 0, 1, 0] });

  test("the corpus's rows and the shared task's give the same sentences", async () => {
    const row = { doc_name: "d", tokens, paragraph_ids: [0, 0, 0, 0, 1, 1, 1], sent_ids: [0, 0, 1, -1, 0, 0, -1] };
    for (const line of [task, JSON.stringify(row)]) {
      const documents = await read("a.jsonl", line);
      expect(texts(documents)).toEqual([["قال .", "ثم", "U.S. نام"]]);
      expect(documents[0].text).toBe("قال . ثم\n\nU.S. نام");
      expect(await written(documents, "predictions")).toBe("Document ID,Prediction\nd,0110010\n");
    }
  });

  test("a segmenter's end inside a given token falls after it, and every token gets one label", async () => {
    const [document] = await read("a.jsonl", JSON.stringify({ doc_id: "d", tokens }));
    const ends = [{ end: 3 }, { end: document.text.indexOf("S.") }];
    expect(await written([resegment(document, ends)], "predictions")).toBe("Document ID,Prediction\nd,1000110\n");
  });

  test("predictions keep their leading zeros, and must fit their documents", async () => {
    const [document] = await read("a.jsonl", task);
    const take = async (rows: string) => (await readPredictions([`Document ID,Prediction\n${rows}`])).take(document);
    expect(await take("d,0100000")).toEqual([5]);
    await expect(take("d,110010")).rejects.toThrow("line 2: document d has 7 tokens but 6 predictions");
    await expect(take("d,1.1E+5")).rejects.toThrow("spreadsheet");
    await expect(take("e,0")).rejects.toThrow("no prediction for document d");
  });

  test("labels that do not fit the tokens are refused", async () => {
    await expect(read("a.jsonl", '{"tokens":["a"],"labels":[0,1]}')).rejects.toThrow(
      ":1: there are 1 tokens but 2 labels",
    );
    await expect(read("a.jsonl", '{"tokens":["a"],"labels":[2]}')).rejects.toThrow("only 0 and 1");
  });
});
