import * as z from "zod";
import { InputError, type Place } from "../text/errors.ts";
import { documentOfTexts, newSentence, sentencesOfParagraphs } from "../tree/assemble.ts";
import type { Document, Sentence } from "../tree/document.ts";
import { documentOfRow } from "./araseg.ts";
import { checkFields, name } from "./fields.ts";
import type { Lines } from "./lines.ts";
import { readRecords } from "./records.ts";

const record = z.object({
  id: name,
  genre: name,
  paragraphs: z.array(z.array(z.string())).optional(),
  text: z.string().optional(),
  sentences: z.array(z.union([z.string(), z.object({ text: z.string() }).transform(({ text }) => text)])).optional(),
});

/** Finds sentences in their text by content, since their offsets may count code points. */
function locate(texts: string[], text: string, place: Place): Sentence[] {
  let end = 0;
  const sentences = sentencesOfParagraphs([texts], place.line).map((sentence, i) => {
    const start = text.indexOf(sentence.text, end);
    const gap = text.slice(end, start);
    if (start < 0 || gap.trim() !== "")
      throw new InputError(`sentence ${i + 1} is not what comes next in "text"`, place);
    end = start + sentence.text.length;
    return { ...sentence, start, end, newParagraph: i === 0 || /\n.*\r?\n/.test(gap) };
  });
  if (text.slice(end).trim() !== "") throw new InputError('the sentences end before "text" does', place);
  return sentences;
}

function documentOfRecord(value: Record<string, unknown>, place: Place): Document {
  if (Array.isArray(value.tokens) && !("sentences" in value)) return documentOfRow(value, place);
  const { paragraphs, text, sentences, ...heading } = checkFields(record, value, place);
  if (sentences && text !== undefined) return { ...heading, text, sentences: locate(sentences, text, place) };
  const texts = paragraphs ?? (sentences && [sentences]);
  if (texts) return documentOfTexts(sentencesOfParagraphs(texts, place.line), heading);
  if (text === undefined) throw new InputError('expected "paragraphs", "sentences", "tokens" or "text"', place);
  const isSentence = typeof value.start === "number" && typeof value.end === "number" && text.trim() !== "";
  if (isSentence) return documentOfTexts([newSentence({ text: text.trim(), line: place.line })], { unmarked: true });
  return { ...heading, text, sentences: [] };
}

/** Reads a document a line: `paragraphs` of sentences, AraSeg's `tokens`, or `text` with or without `sentences`. */
export async function* readJsonl(lines: Lines, file?: string): AsyncGenerator<Document> {
  for await (const { value, line } of readRecords(lines, file)) yield documentOfRecord(value, { file, line });
}

/** Writes `{id, genre, paragraphs}`. */
export async function* writeJsonl(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  for await (const { id, genre, sentences } of documents) {
    const paragraphs: string[][] = [];
    for (const { text, newParagraph } of sentences) {
      if (newParagraph || paragraphs.length === 0) paragraphs.push([]);
      paragraphs[paragraphs.length - 1].push(text);
    }
    yield `${JSON.stringify({ id, genre, paragraphs })}\n`;
  }
}
