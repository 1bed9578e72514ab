import * as z from "zod";
import { withWords } from "../document/assemble.ts";
import { captioned } from "../document/comments.ts";
import { applyCondition, CONDITIONS } from "../document/conditions.ts";
import type { Document } from "../document/document.ts";
import { joinDocument } from "../document/join.ts";
import { splitDocument } from "../document/split.ts";
import { placed } from "../errors.ts";
import { VARIANTS, variantOf } from "../tree/variants.ts";

export const convertOptions = z.strictObject({
  split: z.boolean().default(false).describe("turn document trees back into sentences, by the breadth-first walk"),
  condition: z
    .enum(CONDITIONS)
    .optional()
    .describe("remove paragraphs (np), punctuation (nopnx-pa) or both (nopnx-np)"),
  variant: z
    .enum([...VARIANTS, "full", "flat"])
    .optional()
    .describe("write each document as one tree under the artificial root"),
});

export type ConvertOptions = z.input<typeof convertOptions>;

/** Splits, then applies the condition, then joins, each only if asked. Calls that share a `count` give distinct `# sent_id`s. */
export async function* convert(
  documents: AsyncIterable<Document> | Iterable<Document>,
  { split, condition, variant }: ConvertOptions = {},
  { file, count = { documents: 0 } }: { file?: string; count?: { documents: number } } = {},
): AsyncGenerator<Document> {
  for await (let document of documents) {
    const number = ++count.documents;
    try {
      if (split) document = splitDocument(document);
      if (condition) document = applyCondition(document, condition);
      if (variant) document = joinDocument(asTreebank(document, number), variantOf(variant), String(number));
    } catch (error) {
      throw placed(error, { file });
    }
    if (document.sentences.length > 0 || !condition) yield document;
  }
}

/** A document with the words and comments that CoNLL-U would give it, so that splitting its tree gives them too. */
function asTreebank(document: Document, count: number): Document {
  if (document.verbatim) return document;
  const sentences = document.sentences.map((sentence, i) =>
    captioned(
      withWords(sentence, document.text),
      `${count}-${i + 1}`,
      i === 0 && !document.unmarked ? document : undefined,
    ),
  );
  return { ...document, sentences };
}
