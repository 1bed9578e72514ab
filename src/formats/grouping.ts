import type { Heading } from "../document/assemble.ts";
import { commentValue, GENRE, NEWDOC, NEWPAR } from "../document/comments.ts";
import type { Document, Sentence } from "../document/document.ts";
import { InputError, type Place } from "../errors.ts";

export interface GroupOptions {
  /** The name that messages give the input. */
  file?: string;
  /** Sentences that no document mark covers are cut into documents of this many. The default is 1,000. */
  run?: number;
  /** Yields every long document in parts, each `continued` after the first, so that memory stays flat. */
  parts?: boolean;
}

/** The most words in a document that has to be held whole. */
export const MAX_DOCUMENT_WORDS = 2_000_000;

/** The size of a part, in words. A sentence that is only text counts as ten. */
const PART = 5000;

export const documentTooLong = (place: Place): InputError =>
  new InputError(`a document is longer than the limit of ${MAX_DOCUMENT_WORDS} words`, place);

/** Gathers sentences into documents by their `# newdoc` comments. One that repeats the current id opens nothing. */
export async function* groupSentences(
  batches: AsyncIterable<Sentence[]>,
  layOut: (sentences: Sentence[], heading: Heading) => Document,
  { file, run = 1000, parts = false }: GroupOptions,
): AsyncGenerator<Document> {
  let heading: Heading = { unmarked: true };
  let sentences: Sentence[] = [];
  let size = 0;
  for await (const batch of batches) {
    for (const sentence of batch) {
      const id = commentValue(sentence.comments, NEWDOC);
      const opens = id !== undefined && id !== heading.id;
      const full = parts ? size >= PART : heading.unmarked && sentences.length >= run;
      if (sentences.length > 0 && (opens || full)) {
        yield layOut(sentences, heading);
        sentences = [];
        size = 0;
        heading = parts ? { ...heading, continued: true } : { unmarked: true };
      }
      if (opens) heading = id ? { id } : {};
      const first = sentences.length === 0 && !heading.continued;
      const genre = first && commentValue(sentence.comments, GENRE);
      if (genre) heading.genre = genre;
      sentence.newParagraph ||= first || commentValue(sentence.comments, NEWPAR) !== undefined;
      sentences.push(sentence);
      size += sentence.words.length || 10;
      if (size > MAX_DOCUMENT_WORDS) throw documentTooLong({ file, line: sentence.line });
    }
  }
  if (sentences.length > 0) yield layOut(sentences, heading);
}
