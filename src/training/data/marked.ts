/** Tokens with their labels attached, so that noise can add, drop and change tokens without losing any. */

import { isUnspaced } from "../../document/assemble.ts";
import type { Columns } from "../../document/columns.ts";
import { isChineseComma, sentenceEndingCommas } from "../../document/commas.ts";
import type { Sentence } from "../../document/document.ts";
import { Link, placeWords, wordSpans } from "../../model/words/places.ts";
import { Gap, tokenize } from "../../text/tokens.ts";
import { arcsOf, flatten, type Variant } from "../../tree/variants.ts";
import type { Source } from "../options.ts";
import { type Morphology, morphologyOf } from "./morphology.ts";

export const UNKNOWN = -1;
/** The label where a question does not arise, so that not even a teacher answers it. */
export const NOT_ASKED = -2;
/** The boundary label of a gap in unlabelled text that a teacher may overrule. */
export const PROBABLY_NOT = 2;

export interface MarkedWord extends Morphology {
  /** The word itself under the root, and none outside a tree. */
  head?: MarkedWord;
  relation: string;
  tag: string;
  form?: string;
  /** Whether it shares all of its token with other words, like `de` in French `du`. */
  isContracted: boolean;
  opener: Marked;
  closer: Marked;
  from: number;
  to: number;
}

export interface Marked {
  form: string;
  gap: number;
  /** 1 if a sentence ends after it. */
  boundary: number;
  /** On a Chinese comma, 1 if it ends a complete clause. */
  comma: number;
  /** The class of the punctuation that was dropped after it. */
  mark: number;
  /** The case that it had, if noise has written it in lower case. */
  letterCase: number;
  /** The boundary logit that a teacher gave it beforehand. */
  logit?: number;
  link: number;
  /** The words that it overlaps; none where they are not known. */
  words: MarkedWord[];
  flatLabel?: string;
  /** The tokens of the text before noise whose gaps have become its gap. */
  origins: number[];
}

export const isMark = (token: Marked): boolean => /^[\p{P}\p{S}]/u.test(token.form);
export const isTerminal = (token: Marked): boolean => /^[\p{Sentence_Terminal}…]/u.test(token.form);
export const isCloser = (token: Marked): boolean => /^[\p{Pe}\p{Pf}"']/u.test(token.form);

/** The tokens of a text in which no sentence ends. */
export function markText(text: string, tokens = tokenize(text)): Marked[] {
  return tokens.starts.map((start, t) => ({
    form: text.slice(start, tokens.ends[t]),
    gap: Math.min(tokens.gaps[t], Gap.newline),
    boundary: 0,
    comma: UNKNOWN,
    mark: UNKNOWN,
    letterCase: UNKNOWN,
    link: UNKNOWN,
    words: [],
    origins: [],
  }));
}

/** Without a tree, a sentence still teaches where its tagged words begin and end. */
export function markSentence(
  sentence: Sentence,
  corpus: { source: Source; columns: Columns },
  variant: Variant,
): Marked[] {
  const { source } = corpus;
  const { text, words, start: offset } = sentence;
  const tokens = tokenize(text);
  const marked = markText(text, tokens);
  if (!source.commas) for (const token of marked) if (/^[,،;؛:]/.test(token.form)) token.boundary = UNKNOWN;
  marked[marked.length - 1].boundary = 1;
  const hasTree = words.length > 0 && words.every((word) => word.head !== null);
  if (!source.trees || !(hasTree || words.some((word) => word.upos !== "_"))) return marked;

  const places = placeWords(text, tokens, wordSpans(text, words, offset));
  const labels = hasTree ? flatten(arcsOf(words), variant === "full-orig" ? "flat-orig" : variant).labels : [];
  for (const token of marked) token.link = Link.apart;
  const markedWords = places.map(({ first, last, from, to, form }, w): MarkedWord => {
    const word = {
      relation: words[w].deprel,
      tag: words[w].upos,
      ...morphologyOf(words[w], corpus),
      form,
      isContracted: [words[w - 1], words[w + 1]].some((other) => other?.start === words[w].start),
      opener: marked[first],
      closer: marked[last],
      from,
      to,
    };
    const head = places[(words[w].head as number) - 1];
    for (let t = first; t <= last; t++) {
      if (hasTree || word.tag !== "_") marked[t].words.push(word);
      if (t < last) marked[t].link = Link.sameWord;
      // A token of several words takes the label of the one whose head lies outside it.
      if (head === undefined || head.last < t || head.first > t) marked[t].flatLabel = labels[w];
    }
    return word;
  });
  for (const [w, word] of hasTree ? markedWords.entries() : [])
    word.head = markedWords[(words[w].head as number) - 1] ?? word;
  for (const { first, last } of sentence.multiwords) {
    for (let t = places[first - 1].first; t < places[last - 1].last; t++) marked[t].link ||= Link.sameMultiword;
  }
  if (hasTree && isUnspaced(text) && !/\p{sc=Hiragana}/u.test(text)) {
    const ending = new Set(sentenceEndingCommas(words));
    for (const word of words)
      if (isChineseComma(word.form)) marked[places[word.id - 1].last].comma = Number(ending.has(word.id));
  }
  return marked;
}
