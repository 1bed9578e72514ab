import * as z from "zod";
import type { Document } from "../../document/document.ts";
import { documentOfTokens, labelTokens, PARAGRAPH_MARK, tokensOf } from "../../document/given-tokens.ts";
import { InputError, type Place } from "../../errors.ts";
import { checkFields, name } from "./fields.ts";

const integers = z.array(z.union([z.int(), z.bigint()], "expected a whole number").transform(Number)).nullish();

/** The corpus's rows have `sent_ids`, the shared task's have `labels`, and a blind test set has neither. */
const row = z.object({
  doc_id: name,
  doc_name: name,
  id: name,
  source: name,
  genre: name,
  tokens: z.array(z.string()),
  labels: integers.refine((labels) => !labels?.some((label) => label !== 0 && label !== 1), "expected only 0 and 1"),
  paragraph_ids: integers,
  sent_ids: integers,
});

/** One of AraSeg's rows as a document. Without labels, each paragraph is one sentence. */
export function documentOfRow(value: unknown, place: Place): Document {
  const fields = checkFields(row, value, place);
  const { tokens, labels, paragraph_ids: paragraphs, sent_ids: ids, source, genre } = fields;
  for (const column of ["labels", "paragraph_ids", "sent_ids"] as const) {
    const length = fields[column]?.length ?? tokens.length;
    if (length !== tokens.length)
      throw new InputError(`there are ${tokens.length} tokens but ${length} ${column}`, place);
  }
  // Some exports write the newline token as a backslash and an n.
  const marks = tokens.map((token, i) => (ids ? ids[i] < 0 : token === "\\n"));
  const changes = (i: number): boolean =>
    !marks[i] && (ids?.[i] !== ids?.[i + 1] || paragraphs?.[i] !== paragraphs?.[i + 1]);
  const forms = tokens.map((token, i) => (marks[i] ? PARAGRAPH_MARK : token));
  const ends = forms.map((form, i) => (labels ? labels[i] === 1 : ids ? changes(i) : form === PARAGRAPH_MARK));
  const heading = { id: fields.doc_id ?? fields.doc_name ?? fields.id, genre, meta: source ? { source } : undefined };
  const document = documentOfTokens(forms, ends, heading, place.line);
  document.tokens?.forEach((token, i) => {
    token.text = tokens[i];
  });
  return document;
}

/** Documents as rows with the fields of both the corpus and the shared task, so that either's tools can read them. */
export async function* rowsOf(documents: AsyncIterable<Document>) {
  let count = 0;
  for await (const document of documents) {
    const tokens = tokensOf(document);
    const labels = labelTokens(tokens, document.sentences);
    const id = document.id ?? String(count + 1);
    let paragraph = 0;
    let sentence = 0;
    count++;
    yield {
      doc_id: id,
      doc_name: id,
      source: document.meta?.source ?? "",
      genre: document.genre ?? "",
      tokens: tokens.map(({ text }) => text),
      labels,
      paragraph_ids: tokens.map(({ start, end }) => (start < end ? paragraph : paragraph++)),
      sent_ids: tokens.map(({ start, end }, i) => (start === end ? -1 : labels[i] ? sentence++ : sentence)),
    };
  }
}

export async function* writeAraseg(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  for await (const fields of rowsOf(documents)) yield `${JSON.stringify(fields)}\n`;
}
