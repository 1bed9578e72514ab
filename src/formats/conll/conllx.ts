import { documentOfTexts, documentOfWords, type Heading } from "../../document/assemble.ts";
import { hasClitics, joinClitics, markClitics, spelling } from "../../document/clitics.ts";
import { commentValue, TEXT } from "../../document/comments.ts";
import type { Document, Sentence, Word } from "../../document/document.ts";
import { bare } from "../../document/multiwords.ts";
import { type GroupOptions, groupSentences } from "../grouping.ts";
import type { Lines } from "../io/lines.ts";
import { readBlocks } from "./blocks.ts";
import { formatSentence, writeConllu } from "./conllu.ts";

/** Whether a sentence has what only CoNLL-U allows. In CoNLL-X the last two columns are a number and a relation. */
const isConllu = ({ words, multiwords, emptyNodes }: Sentence): boolean =>
  multiwords.length + emptyNodes.length > 0 || words.some(({ deps, misc }) => deps.includes(":") || misc.includes("="));

/** Takes a sentence's text from `# text`, which alone knows its spaces, if that is just its words in order. */
function placeInComment(sentence: Sentence): boolean {
  const text = commentValue(sentence.comments, TEXT) ?? "";
  let at = 0;
  const found = sentence.words.every((word, i, words) => {
    while (/\s/.test(text[at] ?? "")) at++;
    const spellings = [bare(word.form), spelling(word.form, words[i - 1]?.form, words[i + 1]?.form)];
    const written = spellings.find((candidate) => text.startsWith(candidate, at));
    word.start = at;
    at += written?.length ?? 0;
    word.end = at;
    return written !== undefined;
  });
  if (found && at === text.length) sentence.text = text;
  return sentence.text !== "";
}

function layOut(sentences: Sentence[], heading: Heading): Document {
  const clitics = sentences.some(hasClitics);
  if (!clitics && sentences.some(isConllu)) return documentOfWords(sentences, { ...heading, verbatim: true });
  for (const sentence of sentences)
    if (!placeInComment(sentence))
      joinClitics(
        sentence,
        sentence.words.map(({ form }) => form),
      );
  return documentOfTexts(sentences, { ...heading, verbatim: true, clitics });
}

/**
 * Reads CoNLL-X with 8 or 10 columns. Forms keep their `+`; the text has the clitics joined to their words. CoNLL-U that
 * was saved under this format's name is read as what it is.
 */
export function readConllx(lines: Lines, options: GroupOptions = {}): AsyncGenerator<Document> {
  return groupSentences(readBlocks(lines, options.file, true), layOut, options);
}

/** Words in CoNLL-X's columns. It has no multiword tokens, so Arabic clitics get CATiB's `+` in their place. */
function conllxWords({ words: given, multiwords }: Sentence): Word[] {
  const words = given.map((word) => ({ ...word, deps: "_", misc: "_" }));
  for (const { first, last } of multiwords) {
    const parts = words.slice(first - 1, last);
    for (const [i, form] of markClitics(parts.map(({ form }) => form)).entries()) parts[i].form = form;
  }
  return words;
}

/** Writes CoNLL-X, which has comments in CAMeL Lab's files, but no multiword tokens, empty nodes, DEPS or MISC. */
export function writeConllx(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  return writeConllu(documents, (sentence) =>
    formatSentence({ ...sentence, words: conllxWords(sentence), multiwords: [], emptyNodes: [] }),
  );
}
