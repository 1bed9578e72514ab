import { documentOfTexts, sentencesOfParagraphs } from "../../src/document/assemble.ts";
import type { Document } from "../../src/document/document.ts";

export const documentOf = (paragraphs: string[][], genre?: string, id?: string): Document =>
  documentOfTexts(sentencesOfParagraphs(paragraphs), { id, genre });

/** A heading and five sentences in two paragraphs, none of which is in a document of another name. */
export const paragraphsOf = (name: string): string[][] => [
  [
    `Notes on ${name}`,
    `The keeper of ${name} opened the gates well before the sun rose.`,
    `Nobody in ${name} had slept.`,
  ],
  [`Was the river at ${name} still rising when the boats came back?`, "It was.", `So they left ${name} for the hills.`],
];

/** JSON Lines of such documents, in two genres. */
export const corpusOf = (names: string[]): string =>
  names
    .map((id, n) => `${JSON.stringify({ id, genre: n % 2 ? "news" : "tales", paragraphs: paragraphsOf(id) })}\n`)
    .join("");

export const places = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, n) => `${prefix}${"abcdefghijklmnopqrstuvwxyz"[n]}ton`);
