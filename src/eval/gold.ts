import { copySentence, documentOfTexts, headingOf, isUnspaced } from "../document/assemble.ts";
import type { Document, Sentence } from "../document/document.ts";
import type { Documents } from "../formats/documents.ts";

/** How many sentences make a document, where a file marks none. */
export const RUN = 30;

/** Some Chinese treebanks put a space after every sentence, which would give the boundaries away. */
function spacesGiveAway({ text, sentences, verbatim }: Document): boolean {
  return Boolean(verbatim) && sentences.length > 1 && text[sentences[0].end] === " " && isUnspaced(text);
}

/**
 * The documents that boundaries are scored on. Sentences outside any document are joined in runs of 30; given `run`,
 * all sentences are, in runs of that many, and each document that is joined opens a paragraph.
 */
export async function* goldDocuments(documents: Documents, run?: number): AsyncGenerator<Document> {
  let waiting: Sentence[] = [];
  let sources = new Set<Document>();
  let count = 0;
  function* flush(): Generator<Document> {
    if (waiting.length === 0) return;
    const id = `sentences ${count + 1}-${count + waiting.length}`;
    const [{ genre }, ...others] = sources;
    const clitics = [...sources].some((source) => source.clitics);
    yield documentOfTexts(waiting, {
      id,
      clitics,
      genre: others.every((other) => other.genre === genre) ? genre : undefined,
    });
    count += waiting.length;
    waiting = [];
    sources = new Set();
  }

  let inUnmarked = false;
  for await (const document of documents) {
    if (run === undefined && !document.unmarked) {
      yield* flush();
      count += document.sentences.length;
      yield spacesGiveAway(document)
        ? documentOfTexts(document.sentences.map(copySentence), headingOf(document))
        : document;
    } else {
      for (const [i, given] of document.sentences.entries()) {
        const sentence = copySentence(given);
        // Where a reader cut an unmarked file is no paragraph.
        if (i === 0 && inUnmarked && document.unmarked && !document.continued) sentence.newParagraph = false;
        sources.add(document);
        if (waiting.push(sentence) === (run ?? RUN)) yield* flush();
      }
    }
    inUnmarked = Boolean(document.unmarked);
  }
  yield* flush();
}
