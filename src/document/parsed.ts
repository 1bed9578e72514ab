/** Writes trees out as the words of the document type, with the spacing that rebuilds the text exactly. */
import type { Analysis } from "../model/words/parser.ts";
import type { Tree } from "../model/words/trees.ts";
import type { Settled } from "../runtime/pending.ts";
import { CodePoints } from "../text/offsets.ts";
import { breaksParagraph } from "../text/tokens.ts";
import { newWord } from "./assemble.ts";
import type { Multiword, Sentence, Word } from "./document.ts";
import { escapeSpace, withAttribute } from "./spacing.ts";

export type Found = Settled & { tree?: Tree };

interface Surroundings {
  isFirst: boolean;
  isLast: boolean;
  /** The white space after the sentence. */
  trail: string;
  /** From UTF-16 offsets to those that the caller asked for, and to those of TokenRange if it is wanted. */
  offsetOf(offset: number): number;
  rangeOf?(offset: number): number;
}

function sentenceOf(
  { text, start, end, score, lead }: Settled,
  tree: Tree,
  { isFirst, isLast, trail, offsetOf, rangeOf }: Surroundings,
): Sentence {
  const { starts, ends, bound } = tree;
  const words: Word[] = [];
  const multiwords: Multiword[] = [];
  for (let w = 0, first = 0, b = 0; w < starts.length; w++) {
    const word = newWord(w + 1, text.slice(starts[w], ends[w]));
    word.upos = tree.tags[w];
    word.head = tree.heads[w];
    word.deprel = tree.relations[w];
    word.start = offsetOf(start + starts[w]);
    word.end = offsetOf(start + ends[w]);
    words.push(word);
    if (bound[b] === w) {
      b++;
      continue;
    }
    const space = w + 1 < starts.length ? text.slice(ends[w], starts[w + 1]) : trail;
    // A space is what a reader assumes between tokens, but not after the last.
    const assumed = space === " " && !(isLast && w + 1 === starts.length);
    let misc = assumed ? "_" : space === "" ? "SpaceAfter=No" : `SpacesAfter=${escapeSpace(space)}`;
    if (isFirst && first === 0 && lead !== "") misc = withAttribute(misc, `SpacesBefore=${escapeSpace(lead)}`);
    if (rangeOf) misc = withAttribute(misc, `TokenRange=${rangeOf(start + starts[first])}:${rangeOf(start + ends[w])}`);
    if (first === w) word.misc = misc;
    else multiwords.push({ first: first + 1, last: w + 1, form: text.slice(starts[first], ends[w]), feats: "_", misc });
    first = w + 1;
  }
  return {
    text,
    start: offsetOf(start),
    end: offsetOf(end),
    score,
    newParagraph: isFirst || breaksParagraph(lead),
    comments: [],
    words,
    multiwords,
    emptyNodes: [],
  };
}

/**
 * Takes sentences that have their trees, and at last the white space that ends the text. A sentence's last word records
 * the white space after it, so each waits for the start of the next.
 */
export async function* sentencesOf(
  batches: AsyncIterable<Found[] | string>,
  { offsets, ranges }: { offsets: string; ranges: boolean },
): AsyncGenerator<Sentence[]> {
  const codePoints = new CodePoints();
  let held: Found | undefined;
  let isFirst = true;
  const release = (trail: string, next?: Found): Sentence[] => {
    const own = held;
    held = next;
    if (own === undefined) return [];
    const pointOf = codePoints.next(own.lead + own.text);
    const sentence = sentenceOf(own, own.tree as Tree, {
      isFirst,
      isLast: next === undefined,
      trail,
      offsetOf: offsets === "codepoints" ? pointOf : (offset) => offset,
      rangeOf: ranges ? pointOf : undefined,
    });
    isFirst = false;
    return [sentence];
  };
  for await (const found of batches)
    yield typeof found === "string" ? release(found) : found.flatMap((next) => release(next.lead, next));
}

/** A sentence with its heads and relations replaced, and its missing tags filled in. The enhanced graph was the old tree's, and goes. */
export function withAnalysis(sentence: Sentence, { heads, relations, tags }: Analysis): Sentence {
  const words = sentence.words.map((word, w) => ({
    ...word,
    upos: word.upos === "_" ? tags[w] : word.upos,
    head: heads[w],
    deprel: relations[w],
    deps: "_",
  }));
  return { ...sentence, words, emptyNodes: [] };
}
