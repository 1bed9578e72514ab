import { InputError } from "../errors.ts";
import { arcsOf, flatten, type Variant } from "../tree/variants.ts";
import { copySentence, documentOfWords, headingOf, newSentence } from "./assemble.ts";
import { newdocComment, textComment } from "./comments.ts";
import type { Document } from "./document.ts";
import { DEPS, mapEdges } from "./renumber.ts";

/**
 * A document as one block: a single tree under the artificial root, in which each sentence's root has HEAD 0.
 * Its comments record each sentence's words and, after the same range, that sentence's own comments:
 *
 *     # sentence 6-9
 *     # 6-9 # sent_id = b
 *
 * `roots=N` after the range keeps a sentence with several roots whole, and `empty=N` counts the empty nodes before
 * its first word, which the block can only number after the previous sentence's last.
 */
export function joinDocument(document: Document, variant: Variant, blockId = "1"): Document {
  if (document.sentences.length === 0) return document;
  const block = newSentence({ newParagraph: true });
  const ranges: string[] = [];
  for (const sentence of document.sentences) {
    const { words, multiwords, emptyNodes, comments, line } = copySentence(sentence);
    const { heads, labels } = flatten(arcsOf(words), variant);
    if (words.length === 0 || heads.includes(null)) {
      throw new InputError(`${variant} needs trees, and this sentence lacks heads`, { line });
    }
    const offset = block.words.length;
    const last = block.emptyNodes.at(-1);
    const taken = last?.after === offset ? last.index : 0;
    const shift = (deps: string): string =>
      mapEdges(deps, ([head, label]) => {
        const [word, empty] = head.split(".").map(Number);
        if (empty === undefined) return [String(word && word + offset), label];
        return [`${word + offset}.${word === 0 ? empty + taken : empty}`, label];
      });

    words.forEach((word, i) => {
      const head = heads[i] && (heads[i] as number) + offset;
      block.words.push({ ...word, id: word.id + offset, head, deprel: labels[i], deps: shift(word.deps) });
    });
    for (const token of multiwords)
      block.multiwords.push({ ...token, first: token.first + offset, last: token.last + offset });
    for (const { after, index, columns } of emptyNodes) {
      const shifted = columns.with(DEPS, shift(columns[DEPS]));
      block.emptyNodes.push({ after: after + offset, index: after === 0 ? index + taken : index, columns: shifted });
    }

    const range = `${offset + 1}-${offset + words.length}`;
    const roots = heads.filter((head) => head === 0).length;
    const leading = emptyNodes.filter(({ after }) => after === 0).length;
    ranges.push(`# sentence ${range}${roots > 1 ? ` roots=${roots}` : ""}${leading > 0 ? ` empty=${leading}` : ""}`);
    for (const comment of comments) ranges.push(`# ${range} ${comment}`);
  }

  const joined = documentOfWords([block], { ...headingOf(document), verbatim: true });
  const own = [newdocComment(document.id), `# sent_id = ${blockId}`, textComment(block.text), `# variant = ${variant}`];
  block.comments = own.slice(document.unmarked ? 1 : 0).concat(ranges);
  return joined;
}
