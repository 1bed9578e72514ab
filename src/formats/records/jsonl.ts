import * as z from "zod";
import { documentOfTexts, newSentence, sentencesOfParagraphs } from "../../document/assemble.ts";
import type { Document, Sentence } from "../../document/document.ts";
import { InputError, type Place } from "../../errors.ts";
import { documentOfRow } from "./araseg.ts";
import { checkFields, name } from "./fields.ts";
import type { JsonRecord } from "./records.ts";

const record = z.object({
  id: name,
  genre: name,
  paragraphs: z.array(z.array(z.string())).nullish(),
  text: z.string().nullish(),
  sentences: z.array(z.union([z.string(), z.object({ text: z.string() }).transform(({ text }) => text)])).nullish(),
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

function documentOfRecord(value: Record<string, unknown>, place: Place, prefersTokens: boolean): Document {
  // Beside a text, tokens count only if they say where sentences end. Others may be any tokenizer's.
  const byTokens = prefersTokens || value.text == null || Boolean(value.labels ?? value.sent_ids);
  if (Array.isArray(value.tokens) && byTokens && !(value.sentences ?? value.paragraphs))
    return documentOfRow(value, place);
  const { paragraphs, text, sentences, ...heading } = checkFields(record, value, place);
  if (sentences && text != null) return { ...heading, text, sentences: locate(sentences, text, place) };
  const texts = paragraphs ?? (sentences && [sentences]);
  if (texts) return documentOfTexts(sentencesOfParagraphs(texts, place.line), heading);
  if (text == null) throw new InputError('expected "paragraphs", "sentences", "tokens" or "text"', place);
  const isSentence = typeof value.start === "number" && typeof value.end === "number" && text.trim() !== "";
  if (isSentence) return documentOfTexts([newSentence({ text: text.trim(), line: place.line })], { unmarked: true });
  return { ...heading, text, sentences: [] };
}

/** A document for each record: `paragraphs` of sentences, AraSeg's `tokens`, or `text` with or without `sentences`. */
export async function* documentsOfRecords(
  records: AsyncIterable<JsonRecord>,
  file?: string,
  prefersTokens = false,
): AsyncGenerator<Document> {
  for await (const { value, line } of records) yield documentOfRecord(value, { file, line }, prefersTokens);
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
