import { documentOfTexts, type Heading } from "../tree/assemble.ts";
import type { Document, Sentence } from "../tree/document.ts";
import { readBlocks } from "./conll-blocks.ts";
import { formatSentence, writeConllu } from "./conllu.ts";
import { type GroupOptions, groupSentences } from "./grouping.ts";
import type { Lines } from "./lines.ts";

const isProclitic = (form = ""): boolean => /\p{sc=Arabic}\p{M}*\+$/u.test(form);
const isEnclitic = (form = ""): boolean => /^\+\p{sc=Arabic}/u.test(form);

/** A word as it is written: CATiB marks clitics with `+`, and restores the letters that joining them changes. */
function spelling(form: string, previous?: string, next?: string): string {
  let written = isProclitic(form) ? form.slice(0, -1) : isEnclitic(form) ? form.slice(1) : form;
  if (previous === "ل+") written = written.replace(/^ال(?=ل)|^ا(?=ل)/, "");
  if (!isEnclitic(next)) return written;
  return /^(على|إلى|لدى)$/.test(written) ? written.replace("ى", "ي") : written.replace(/ة$/, "ت").replace(/ى$/, "ا");
}

function layOut(sentences: Sentence[], heading: Heading): Document {
  for (const sentence of sentences) {
    sentence.words.forEach((word, i, words) => {
      const previous = words[i - 1]?.form;
      if (i > 0 && !isProclitic(previous) && !isEnclitic(word.form)) sentence.text += " ";
      word.start = sentence.text.length;
      sentence.text += spelling(word.form, previous, words[i + 1]?.form);
      word.end = sentence.text.length;
    });
  }
  const clitics = sentences.some(({ words }) => words.some(({ form }) => isProclitic(form) || isEnclitic(form)));
  return documentOfTexts(sentences, { ...heading, verbatim: true, clitics });
}

/** Reads CoNLL-X with 8 or 10 columns. Forms keep their `+`; the text has the clitics joined to their words. */
export function readConllx(lines: Lines, options: GroupOptions = {}): AsyncGenerator<Document> {
  return groupSentences(readBlocks(lines, options.file, true), layOut, options);
}

/** Writes CoNLL-X, which has comments in CAMeL Lab's files, but no multiword tokens, empty nodes, DEPS or MISC. */
export function writeConllx(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  return writeConllu(documents, (sentence) => {
    const words = sentence.words.map((word) => ({ ...word, deps: "_", misc: "_" }));
    return formatSentence({ ...sentence, words, multiwords: [], emptyNodes: [] });
  });
}
