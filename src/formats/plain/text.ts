import { documentOfTexts, newSentence } from "../../document/assemble.ts";
import type { Document, Sentence } from "../../document/document.ts";
import { spaceAfter, surfaceTokens } from "../../document/spacing.ts";
import { unwrap } from "../../document/unwrap.ts";
import { InputError } from "../../errors.ts";
import { type GroupOptions, groupSentences } from "../grouping.ts";
import type { Lines } from "../io/lines.ts";

/** Reads one sentence a line. A blank line ends a paragraph. */
export function readSentenceLines(lines: Lines, options: GroupOptions = {}): AsyncGenerator<Document> {
  async function* batches(): AsyncGenerator<Sentence[]> {
    let line = 0;
    let newParagraph = false;
    for await (const batch of lines) {
      yield batch.flatMap((written) => {
        line++;
        if (/^1(-\d+)?(\t[^\t]+){9}$/.test(written)) {
          throw new InputError("this is CoNLL-U, not one sentence a line: name the format", {
            file: options.file,
            line,
          });
        }
        const text = written.trim();
        const sentences = text === "" ? [] : [newSentence({ text, newParagraph, line })];
        newParagraph = text === "";
        return sentences;
      });
    }
  }
  return groupSentences(batches(), documentOfTexts, options);
}

/** Writes one sentence a line, and nothing else. */
export async function* writeSentenceLines(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  for await (const { sentences } of documents) yield sentences.map(({ text }) => `${unwrap(text)}\n`).join("");
}

/** The last token's MISC, if the document has words. */
function lastMisc({ sentences }: Document): string | undefined {
  const last = sentences.at(-1);
  return last && surfaceTokens(last).at(-1)?.misc;
}

/** Writes running text, with a blank line between documents. One parsed text comes back exactly. */
export async function* writeText(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  let previous: Document | undefined;
  const gap = (misc = "_"): string => (misc.includes("SpacesAfter=") ? "" : spaceAfter(misc));
  for await (const document of documents) {
    if (previous && document.continued && (!document.sentences[0].newParagraph || /\s$/.test(previous.text))) {
      yield gap(lastMisc(previous));
    } else if (previous) yield previous.text.endsWith("\n\n") ? "" : previous.text.endsWith("\n") ? "\n" : "\n\n";
    yield document.text;
    previous = document;
  }
  if (previous?.verbatim) yield gap(lastMisc(previous));
  else if (previous && !previous.text.endsWith("\n")) yield "\n";
}
