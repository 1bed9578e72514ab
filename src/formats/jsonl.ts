import { InputError, type Place } from "../text/errors.ts";
import { documentOfTexts, sentencesOfParagraphs } from "../tree/assemble.ts";
import type { Document } from "../tree/document.ts";

export function documentOfRecord(value: Record<string, unknown>, place: Place): Document {
  const heading = { id: value.id as string, genre: value.genre as string };
  if (value.paragraphs)
    return documentOfTexts(sentencesOfParagraphs(value.paragraphs as string[][], place.line), heading);
  if (typeof value.text === "string") return { ...heading, text: value.text, sentences: [] };
  throw new InputError('expected "paragraphs" or "text"', place);
}
