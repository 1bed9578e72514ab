/** UDPipe's own formats: horizontal (a sentence a line), vertical (a word a line) and plaintext. */
import { documentOfWords, newSentence, newWord } from "../../document/assemble.ts";
import type { Document, Sentence } from "../../document/document.ts";
import { spaceAfter, spelledSpace, surfaceTokens } from "../../document/spacing.ts";
import { groupSentences } from "../grouping.ts";
import type { Lines } from "../io/lines.ts";

/** In horizontal text a no-break space stands for a space within a word. In vertical text a tab ends the word. */
export function readWordLines(lines: Lines, layout: "horizontal" | "vertical"): AsyncGenerator<Document> {
  const formsOf = (line: string): string[] =>
    (layout === "vertical" ? line.trim().split("\t", 1) : line.split(/[ \t]/))
      .map((form) => (layout === "vertical" ? form : form.replaceAll("\u00a0", " ")).trim())
      .filter(Boolean);

  async function* batches(): AsyncGenerator<Sentence[]> {
    let open = newSentence();
    let line = 0;
    for await (const batch of lines) {
      for (const forms of batch.map(formsOf)) {
        line++;
        for (const form of forms) open.words.push(newWord(open.words.length + 1, form));
        if (open.words.length === 0) open.newParagraph = true;
        else open.line ??= line;
        if (open.words.length === 0 || (layout === "vertical" && forms.length > 0)) continue;
        yield [open];
        open = newSentence();
      }
    }
    if (open.words.length > 0) yield [open];
  }
  return groupSentences(batches(), (sentences, { continued }) => documentOfWords(sentences, { continued }), {
    parts: true,
  });
}

const horizontal = ({ words }: Sentence): string =>
  `${words.map(({ form }) => form.replaceAll(" ", "\u00a0")).join(" ")}\n`;

const vertical = ({ words }: Sentence): string => `${words.map(({ form }) => `${form}\n`).join("")}\n`;

function exactText(sentence: Sentence): string {
  const spelled = surfaceTokens(sentence).map(
    ({ form, misc }) =>
      (spelledSpace(misc, "SpacesBefore") ?? "") + (spelledSpace(misc, "SpacesInToken") ?? form) + spaceAfter(misc),
  );
  return spelled.join("");
}

function normalText(sentence: Sentence): string {
  const spaced = surfaceTokens(sentence).map(({ form, misc }) => form + (spaceAfter(misc) && " "));
  return `${spaced.join("").trimEnd()}\n`;
}

const inParagraphs =
  (write: (sentence: Sentence) => string) =>
  (sentence: Sentence, isFirst: boolean): string =>
    (sentence.newParagraph && !isFirst ? "\n" : "") + write(sentence);

/** How each output format, under UDPipe's name for it, writes a sentence. */
export const SENTENCE_WRITERS = {
  horizontal,
  "horizontal=paragraphs": inParagraphs(horizontal),
  vertical,
  "vertical=paragraphs": inParagraphs(vertical),
  plaintext: exactText,
  "plaintext=normalized_spaces": inParagraphs(normalText),
};
