import type { Document } from "../../document/document.ts";
import { documentOfTokens, labelTokens, PARAGRAPH_MARK, tokensOf } from "../../document/given-tokens.ts";
import { oneLine } from "../../document/spacing.ts";
import { InputError } from "../../errors.ts";
import { documentTooLong, type GroupOptions, MAX_DOCUMENT_WORDS } from "../grouping.ts";
import type { Lines } from "../io/lines.ts";

/**
 * Reads one token a line. A blank line ends a sentence; but where a tab and 0 or 1 follow each token, the 1 does,
 * and a blank line ends a paragraph.
 */
export async function* readTokenLines(lines: Lines, { file, run = 1000 }: GroupOptions = {}): AsyncGenerator<Document> {
  let forms: string[] = [];
  let labels: boolean[] = [];
  let labelled: boolean | undefined;
  let ended = 0;
  let line = 0;
  let firstLine = 1;
  for await (const batch of lines) {
    for (const written of batch) {
      line++;
      const [form, label, ...rest] = written.trim().split("\t");
      if (form === "") {
        if (forms.length === 0 || forms.at(-1) === PARAGRAPH_MARK) continue;
        if (labelled) {
          forms.push(PARAGRAPH_MARK);
          labels.push(false);
        } else if (!labels.at(-1)) {
          labels[labels.length - 1] = true;
          ended++;
        }
        continue;
      }
      labelled ??= label !== undefined;
      if (rest.length > 0 || (labelled ? label !== "0" && label !== "1" : label !== undefined)) {
        const expected = labelled ? "a token, a tab and 0 or 1" : "one token and no tab, as on the lines before";
        throw new InputError(`expected ${expected}`, { file, line });
      }
      if (ended >= run) {
        yield documentOfTokens(forms, labels, { unmarked: true }, firstLine);
        [forms, labels, ended, firstLine] = [[], [], 0, line];
      }
      if (forms.push(form) > MAX_DOCUMENT_WORDS) throw documentTooLong({ file, line });
      labels.push(label === "1");
      if (label === "1") ended++;
    }
  }
  if (forms.length > 0) yield documentOfTokens(forms, labels, { unmarked: true }, firstLine);
}

/** Writes one token a line, with a blank line after each sentence. */
export async function* writeTokenLines(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  for await (const document of documents) {
    const tokens = tokensOf(document).filter(({ start, end }) => start < end);
    const labels = labelTokens(tokens, document.sentences);
    yield tokens.map(({ text }, i) => `${oneLine(text)}\n${labels[i] ? "\n" : ""}`).join("");
  }
}

/** Writes one token a line with its label, and a blank line between paragraphs and between documents. */
export async function* writeLabelLines(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  let before = "";
  for await (const document of documents) {
    const tokens = tokensOf(document);
    const labels = labelTokens(tokens, document.sentences);
    const lines = tokens.map(({ text, start, end }, i) => (start < end ? `${oneLine(text)}\t${labels[i]}\n` : "\n"));
    yield (document.unmarked ? "" : before) + lines.join("");
    before = "\n";
  }
}
