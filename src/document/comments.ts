import type { Sentence } from "./document.ts";
import { oneLine } from "./spacing.ts";

/** `# newdoc`, `# newdoc id = X`, and Bosque's `# newdoc_id = X`. */
export const NEWDOC = /^#\s*newdoc(?:(?:\s+|_)id\s*=(.*)|\s[^=]*)?$/s;
/** `# newpar` with or without an id, but not GUM's `# newpar_block`. */
export const NEWPAR = /^#\s*newpar(?:\s|_id\b|$)/;
export const SENT_ID = /^#\s*sent_id\s*=(.*)/s;
export const TEXT = /^#\s*text\s*=(.*)/s;
export const GENRE = /^#\s*(?:meta::)?genre\s*=(.*)/s;

/** The value in the first comment that matches: "" if it has none, and undefined if no comment does. */
export function commentValue(comments: string[], pattern: RegExp): string | undefined {
  for (const comment of comments) {
    const match = pattern.exec(comment);
    if (match) return match[1]?.trim() ?? "";
  }
  return undefined;
}

export const textComment = (text: string): string => `# text = ${oneLine(text)}`;
export const newdocComment = (id?: string): string => (id?.trim() ? `# newdoc id = ${oneLine(id.trim())}` : "# newdoc");

/** A copy of a sentence with the comments that UD asks for, where it lacks them. `opens` is the document that it opens. */
export function captioned(sentence: Sentence, id: string, opens?: { id?: string; genre?: string }): Sentence {
  const lacks = (pattern: RegExp): boolean => commentValue(sentence.comments, pattern) === undefined;
  const before = [
    opens && lacks(NEWDOC) && newdocComment(opens.id),
    opens?.genre && lacks(GENRE) && `# genre = ${oneLine(opens.genre)}`,
    sentence.newParagraph && lacks(NEWPAR) && "# newpar",
    lacks(SENT_ID) && `# sent_id = ${id}`,
  ].filter((comment): comment is string => Boolean(comment));
  const after = lacks(TEXT) ? [textComment(sentence.plain ?? sentence.text)] : [];
  for (const key of ["punctuated", "page", "speaker", "startTime", "endTime"] as const)
    if (sentence[key] !== undefined) after.push(`# ${key} = ${oneLine(String(sentence[key]))}`);
  return { ...sentence, comments: [...before, ...sentence.comments, ...after] };
}
