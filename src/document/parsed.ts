/** Turns the parser's output into the sentences of the document type, with the spacing that rebuilds the text exactly. */
import { CodePoints } from "../text/offsets.ts";
import { breaksParagraph } from "../text/tokens.ts";
import { newWord } from "./assemble.ts";
import type { Columns } from "./columns.ts";
import type { Multiword, Origin, Segment, Sentence, Word } from "./document.ts";
import { escapeSpace, withAttribute } from "./spacing.ts";

/** What the parser says of each word of a sentence. Heads count from 1, and 0 is the root. */
export interface Analysis {
  heads: number[];
  relations: string[];
  tags: string[];
  xpos: string[];
  feats: string[];
  /** As each word is spelt alone, which inside a multiword token may not be as the text has it. */
  forms: string[];
  lemmas: string[];
}

/** An analysis of the words that the parser itself found. */
export interface ParsedWords extends Analysis {
  /** Offsets into the sentence. */
  starts: number[];
  ends: number[];
  /** The indices of the words that are in one multiword token with the next. */
  joined: number[];
}

export interface ParsedSentence extends Segment {
  spaceBefore: string;
  origin: Origin;
  words: ParsedWords;
}

interface Surroundings {
  isFirst: boolean;
  isLast: boolean;
  spaceAfter: string;
  /** From UTF-16 offsets to those that the caller asked for, and to those of TokenRange if it is wanted. */
  offsetOf(offset: number): number;
  rangeOf?(offset: number): number;
}

function sentenceOf(
  { text, start, score, spaceBefore, origin, words: tree }: ParsedSentence,
  { isFirst, isLast, spaceAfter, offsetOf, rangeOf }: Surroundings,
): Sentence {
  const { starts, ends, joined } = tree;
  const spanOf = origin.spanOf ?? ((from: number, to: number) => [start + from, start + to]);
  const words: Word[] = [];
  const multiwords: Multiword[] = [];
  for (let w = 0, first = 0, b = 0; w < starts.length; w++) {
    const word = newWord(w + 1, tree.forms[w]);
    word.lemma = tree.lemmas[w];
    word.upos = tree.tags[w];
    word.xpos = tree.xpos[w];
    word.feats = tree.feats[w];
    word.head = tree.heads[w];
    word.deprel = tree.relations[w];
    [word.start, word.end] = spanOf(starts[w], ends[w]).map(offsetOf);
    words.push(word);
    if (joined[b] === w) {
      b++;
      continue;
    }
    const space = w + 1 < starts.length ? text.slice(ends[w], starts[w + 1]) : spaceAfter;
    // A space is what a reader assumes between tokens, but not after the last.
    const assumed = space === " " && !(isLast && w + 1 === starts.length);
    let misc = assumed ? "_" : space === "" ? "SpaceAfter=No" : `SpacesAfter=${escapeSpace(space)}`;
    if (isFirst && first === 0 && spaceBefore !== "")
      misc = withAttribute(misc, `SpacesBefore=${escapeSpace(spaceBefore)}`);
    if (rangeOf) misc = withAttribute(misc, `TokenRange=${spanOf(starts[first], ends[w]).map(rangeOf).join(":")}`);
    if (first === w) word.misc = misc;
    else multiwords.push({ first: first + 1, last: w + 1, form: text.slice(starts[first], ends[w]), feats: "_", misc });
    first = w + 1;
  }
  return {
    text: origin.text,
    start: offsetOf(origin.start),
    end: offsetOf(origin.end),
    score,
    newParagraph: isFirst || breaksParagraph(spaceBefore),
    ...origin.context,
    comments: [],
    words,
    multiwords,
    emptyNodes: [],
  };
}

/** Builds a text's sentences in order. Each records the white space after it, and so waits for the start of the next. */
export class SentenceBuilder {
  private readonly codePoints = new CodePoints();
  private waiting?: ParsedSentence;
  private isFirst = true;

  constructor(private readonly options: { offsets: string; ranges: boolean }) {}

  add(sentences: ParsedSentence[]): Sentence[] {
    return sentences.flatMap((next) => this.release(next.spaceBefore, next));
  }

  end(trailingSpace: string): Sentence[] {
    return this.release(trailingSpace);
  }

  private release(spaceAfter: string, next?: ParsedSentence): Sentence[] {
    const { waiting, isFirst, options } = this;
    this.waiting = next;
    if (waiting === undefined) return [];
    this.isFirst = false;
    const pointOf = this.codePoints.next(waiting.origin.skipped + waiting.origin.text);
    const offsetOf = options.offsets === "codepoints" ? pointOf : (offset: number) => offset;
    const rangeOf = options.ranges ? pointOf : undefined;
    return [sentenceOf(waiting, { isFirst, isLast: next === undefined, spaceAfter, offsetOf, rangeOf })];
  }
}

/** A sentence with its heads and relations replaced, and the columns that were not `given` filled in. The enhanced graph was the old tree's, and goes. */
export function withAnalysis(
  sentence: Sentence,
  { heads, relations, tags, xpos, feats, lemmas }: Analysis,
  given: Columns,
): Sentence {
  const words = sentence.words.map((word, w) => ({
    ...word,
    lemma: given.lemma ? word.lemma : lemmas[w],
    upos: word.upos === "_" ? tags[w] : word.upos,
    xpos: given.xpos ? word.xpos : xpos[w],
    feats: given.feats ? word.feats : feats[w],
    head: heads[w],
    deprel: relations[w],
    deps: "_",
  }));
  return { ...sentence, words, emptyNodes: [] };
}
