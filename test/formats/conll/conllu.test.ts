import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newSentence, newWord } from "../../../src/document/assemble.ts";
import { InputError } from "../../../src/errors.ts";
import { writeConllu } from "../../../src/formats/conll/conllu.ts";
import { block, collect, fromConllu, sample, treebanks, written } from "../samples.ts";

const clean = sample("sample.conllu");

describe("reading", () => {
  test("gives documents, paragraphs and offsets from the forms and MISC", async () => {
    const [notes, letter] = await fromConllu(clean);
    expect(notes).toMatchObject({ id: "notes", genre: "letters" });
    expect(notes.text).toBe("Mia can't swim. Ali likes tea, Zoë coffee\n\n# 10 000 wins!");
    expect(notes.sentences.map(({ newParagraph }) => newParagraph)).toEqual([true, false, true]);
    for (const { text, sentences } of [notes, letter]) {
      for (const sentence of sentences) expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
      for (const word of sentences.flatMap(({ words }) => words))
        expect(text.slice(word.start, word.end)).toBe(word.form);
    }
  });

  test("a repeated document id opens nothing, and Bosque's spelling does", async () => {
    const marks = [
      "# newdoc id = a",
      "# newdoc id = a",
      "# newdoc_id = b",
      "# newdoc",
      "# newdoc",
      "# newpar_block = p",
    ];
    const documents = await fromConllu(marks.map((mark) => block(mark, "1 x")).join(""));
    expect(documents.map(({ id, text }) => [id, text])).toEqual([
      ["a", "x x"],
      ["b", "x"],
      [undefined, "x"],
      [undefined, "x x"],
    ]);
  });

  test("a file without documents comes in runs, and a long document in parts if asked", async () => {
    expect((await fromConllu(block("1 x").repeat(5), { run: 2 })).map(({ text }) => text)).toEqual(["x x", "x x", "x"]);
    const long = block("# newdoc", "1 x") + block("1 x").repeat(11_000);
    const parts = await fromConllu(long, { parts: true });
    expect(parts.map(({ continued }) => continued)).toEqual([undefined, true, true]);
    expect(await written(parts, "text")).toBe("x ".repeat(11_001));
  });

  test.each(
    Object.entries({
      CRLF: clean.replaceAll("\n", "\r\n"),
      "doubled blank lines": `\n${clean.replaceAll("\n\n", "\n\n\n")}`,
      "no final blank line": clean.trimEnd(),
      "tabs on blank lines": clean.replaceAll("\n\n", "\n\t\t\n"),
      "trailing spaces": clean.replaceAll("\t_\n", "\t_ \n"),
      "byte order marks of joined files": clean.replaceAll("# newdoc", "\ufeff# newdoc"),
    }),
  )("a file with %s is read as the clean one", async (_, text) => {
    expect(await written(await fromConllu(text))).toBe(clean);
  });

  test.each([
    [["1 a", "3 b"], "line 2: expected word ID 2"],
    [["01 a"], "line 1: expected word ID 1"],
    [["1 a 0", "2 b 3"], "line 2: HEAD 3 is out of range"],
    [["1 a 0", "2 b 3", "3 c 2"], "line 2: the heads form a cycle"],
    [["1 a -1"], "line 1: HEAD must be"],
    [["1 a", "# late"], "line 2: a comment inside"],
    [["# alone"], "line 1: a sentence without words"],
    [["1-3 ab", "1 a", "2 b"], "line 1: this range runs past"],
    [["1-2 ab", "1 a", "2-3 bc", "2 b", "3 c"], "line 3: the range 2-3 overlaps"],
    [["1 a", "1-2 ab", "2 b"], "line 2: the range 1-2 must come just before"],
    [["1-2 ab 1", "1 a", "2 b"], "line 1: HEAD of a multiword token"],
    [["1 a", "1.2 b"], "line 2: expected empty node ID 1.1"],
    [["1 "], "line 1: FORM is empty"],
    [["1 a\tb"], "line 1: expected 10 columns"],
  ])("%j is refused with %s", async (rows, message) => {
    await expect(fromConllu(block(...rows))).rejects.toThrow(message);
  });

  test("a chain 100,000 heads deep is read", async () => {
    const chain = Array.from({ length: 100_000 }, (_, i) => block(`${i + 1} w ${(i + 2) % 100_001}`).slice(0, -1)).join(
      "",
    );
    expect((await written(await fromConllu(chain))) === `${chain}\n`).toBe(true);
  });

  test("a mutated file is refused with a line number, or loses nothing but blank space", async () => {
    const edit = fc.tuple(
      fc.nat(clean.length),
      fc.nat(3),
      fc.constantFrom("", "\t", "\n", " ", "#", "-", ".", "0", "1", "9", "_", "\r"),
    );
    const lines = (text: string): string[] =>
      text
        .split(/[\r\n]/)
        .map((line) => line.trimEnd())
        .filter(Boolean);
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const text = edits.reduce((old, [at, cut, put]) => old.slice(0, at) + put + old.slice(at + cut), clean);
      const result = await fromConllu(text).catch((error: Error) => error);
      if (result instanceof Error) expect(result instanceof InputError && result.place.line).toBeGreaterThan(0);
      else expect(lines(await written(result))).toEqual(lines(text));
    });
    await fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe("writing", () => {
  test("any valid file comes back byte for byte", async () => {
    const property = fc.asyncProperty(treebanks, async (text) => {
      expect(await written(await fromConllu(text))).toBe(text);
    });
    await fc.assert(property, { seed: 2, examples: [[clean], [""]] });
  });

  test("text is rebuilt exactly from UDPipe's escapes", async () => {
    const text =
      block("1 a _ _ _ SpacesBefore=\\s\\t|SpacesAfter=\\r\\n", "2 b _ _ _ SpacesAfter=\\n\\n\\n") +
      block("# newpar", "1 c _ _ _ SpacesAfter=\\u00A0", "2 d _ _ _ SpaceAfter=No");
    expect(await written(await fromConllu(text), "text")).toBe(" \ta\r\nb\n\n\nc\u00a0d");
  });

  test("parsed sentences get safe comments, distinct ids, and no SpaceAfter=No before a new document", async () => {
    const sentences = [newSentence({ text: "a\n# b", newParagraph: true, words: [newWord(1, "a", "SpaceAfter=No")] })];
    const blocks = await collect(writeConllu([{ id: "x\ny", sentences }, { sentences }]));
    expect(blocks).toEqual([
      block("# newdoc id = x y", "# newpar", "# sent_id = 1", "# text = a # b", "1 a _ _ _ SpacesAfter="),
      block("# newdoc", "# newpar", "# sent_id = 2", "# text = a # b", "1 a _ _ _ SpaceAfter=No"),
    ]);
  });
});
