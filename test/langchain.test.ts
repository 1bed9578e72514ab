import { Document } from "@langchain/core/documents";
import { RecursiveCharacterTextSplitter, TextSplitter } from "@langchain/textsplitters";
import { expect, test } from "vitest";
import { FasilaTextSplitter } from "../src/langchain.ts";

const text = "# Bread\n\nKnead the dough.\n\nBake the loaf.\n\nLet it cool.";

test("it is a TextSplitter that takes LangChain's size and length function", async () => {
  const splitter = new FasilaTextSplitter({ chunkSize: 5, lengthFunction: async (some) => some.split(/\s+/).length });
  expect(splitter).toBeInstanceOf(TextSplitter);
  expect(await splitter.splitText(text)).toEqual(["# Bread\n\nKnead the dough.", "Bake the loaf.", "Let it cool."]);
});

test("its documents are those of LangChain's own splitter, with headings and offsets too", async () => {
  const limits = { chunkSize: 26, chunkOverlap: 0 };
  const input = [new Document({ pageContent: text, metadata: { source: "bread.md", loc: { pageNumber: 2 } } })];
  const headers = { chunkHeader: "Recipe: ", appendChunkOverlapHeader: true };
  const documents = await new FasilaTextSplitter(limits).splitDocuments(input, headers);
  expect(documents).toMatchObject(await new RecursiveCharacterTextSplitter(limits).splitDocuments(input, headers));
  expect(documents[1].metadata).toMatchObject({ headings: ["Bread"], loc: { start: 27, end: 41 } });
  expect(await new FasilaTextSplitter(limits).invoke(input)).toHaveLength(3);
});

test("metadata hold no empty list, which Chroma refuses, and the caller's own are never replaced", async () => {
  const own = { headings: "mine", loc: { start: 1.5, end: 9 } };
  const [plain, kept] = await new FasilaTextSplitter().createDocuments(["Knead the dough.", text], [{}, own]);
  expect(plain.metadata).toStrictEqual({ loc: { lines: { from: 1, to: 1 }, start: 0, end: 16 } });
  expect(kept.metadata).toMatchObject(own);
});

test("a tokenizer measures the chunks, and an option that would be ignored is refused", async () => {
  const tokenizer = { encode: (some) => some.split(/\s+/) };
  const splitter = new FasilaTextSplitter({ chunkSize: 5, tokenizer });
  expect(await splitter.splitText(text)).toEqual(["# Bread\n\nKnead the dough.", "Bake the loaf.", "Let it cool."]);
  expect(() => new FasilaTextSplitter({ tokenizer, lengthFunction: () => 1 })).toThrow(/not both/);
  expect(() => new FasilaTextSplitter({ size: 5 })).toThrow(/no option size/);
});
