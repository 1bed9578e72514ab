import { documentOfWords, type Heading, withWords } from "../../document/assemble.ts";
import { captioned, TEXT } from "../../document/comments.ts";
import { composed } from "../../document/composed.ts";
import type { Document, Sentence } from "../../document/document.ts";
import { withMultiwords } from "../../document/multiwords.ts";
import { surfaceTokens } from "../../document/spacing.ts";
import { type GroupOptions, groupSentences } from "../grouping.ts";
import type { Lines } from "../io/lines.ts";
import { readBlocks } from "./blocks.ts";

const layOut = (sentences: Sentence[], heading: Heading): Document =>
  documentOfWords(sentences, { ...heading, verbatim: true });

/** Reads CoNLL-U. Text and offsets are rebuilt from the forms and MISC, and `formatSentence` gives the bytes back. */
export function readConllu(lines: Lines, options: GroupOptions = {}): AsyncGenerator<Document> {
  return groupSentences(readBlocks(lines, options.file), layOut, options);
}

/** One CoNLL-U block, with the blank line that ends it. */
export function formatSentence({ comments, words, multiwords, emptyNodes }: Sentence): string {
  let block = "";
  for (const comment of comments) block += `${comment}\n`;
  let nextToken = 0;
  let nextNode = 0;
  for (let done = 0; ; done++) {
    while (nextNode < emptyNodes.length && emptyNodes[nextNode].after === done) {
      const { index, columns } = emptyNodes[nextNode++];
      block += `${done}.${index}\t${columns.join("\t")}\n`;
    }
    if (done === words.length) return `${block}\n`;
    const { id, form, lemma, upos, xpos, feats, head, deprel, deps, misc } = words[done];
    if (nextToken < multiwords.length && multiwords[nextToken].first === id) {
      const token = multiwords[nextToken++];
      block += `${id}-${token.last}\t${token.form}\t_\t_\t_\t${token.feats}\t_\t_\t_\t${token.misc}\n`;
    }
    block += `${id}\t${form}\t${lemma}\t${upos}\t${xpos}\t${feats}\t${head ?? "_"}\t${deprel}\t${deps}\t${misc}\n`;
  }
}

/** A document whose sentences may still be on their way. */
export type Streamed = Heading & { text?: string; sentences: AsyncIterable<Sentence> | Iterable<Sentence> };

/** UD forbids `SpaceAfter=No` before a new document, so there an empty `SpacesAfter` says the same. */
const closeDocument = (block: string): string => {
  const at = block.lastIndexOf("SpaceAfter=No");
  return `${block.slice(0, at)}SpacesAfter=${block.slice(at + "SpaceAfter=No".length)}`;
};

/** A CATiB sentence has no multiword tokens, and its `# text` may be anything, such as its words with spaces between. */
const asConllu = (sentence: Sentence): Sentence =>
  withMultiwords({ ...sentence, comments: sentence.comments.filter((comment) => !TEXT.test(comment)) });

/**
 * Writes documents as CoNLL-U. Those that no CoNLL-U file gave get `# newdoc`, `# newpar`, a running `# sent_id`
 * and `# text`, and sentences without words get their tokens as words.
 */
export async function* writeConllu(
  documents: AsyncIterable<Streamed> | Iterable<Streamed>,
  format = formatSentence,
): AsyncGenerator<string> {
  let count = 0;
  let held = "";
  for await (const document of documents) {
    const { sentences, verbatim, continued, unmarked } = document;
    const fromConllx = verbatim && document.clitics === true && format === formatSentence;
    if (verbatim && !fromConllx && Array.isArray(sentences)) {
      yield held + sentences.map(format).join("");
      held = "";
      continue;
    }
    let opening = !continued && !unmarked;
    for await (const given of sentences) {
      const sentence = fromConllx ? asConllu(given) : withWords(given, document.text ?? "");
      const whole = captioned(sentence, String(++count), opening ? document : undefined);
      const block = format(format === formatSentence ? composed(whole) : whole);
      if (held) yield opening || sentence.newParagraph ? closeDocument(held) : held;
      const glued = format === formatSentence && surfaceTokens(sentence).at(-1)?.misc.includes("SpaceAfter=No");
      held = glued ? block : "";
      if (!glued) yield block;
      opening = false;
    }
  }
  if (held) yield held;
}
