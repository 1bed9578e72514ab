import { documentOfWords } from "../tree/assemble.ts";
import type { Document, Sentence } from "../tree/document.ts";
import { readBlocks } from "./conll-blocks.ts";
import { type GroupOptions, groupSentences } from "./grouping.ts";
import type { Lines } from "./lines.ts";

/** Reads CoNLL-U. Text and offsets are rebuilt from the forms and MISC, and `formatSentence` gives the bytes back. */
export function readConllu(lines: Lines, options: GroupOptions = {}): AsyncGenerator<Document> {
  return groupSentences(readBlocks(lines, options.file), documentOfWords, options);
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
