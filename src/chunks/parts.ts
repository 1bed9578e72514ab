/** Cuts a text into the parts that chunks are packed from, none of them over the limit. */

import type { Span } from "../document/document.ts";
import { InputError } from "../errors.ts";
import type { SegmentOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { tokenize } from "../text/tokens.ts";
import { lineSpans, withParagraphs } from "../topics/input/sources.ts";
import type { MarkdownBlock } from "./markdown.ts";
import type { Measure } from "./options.ts";

/** How good a place is to cut at, from worst to best. A chunk never runs over the start of a section. */
export const Cut = {
  afterHeading: 0,
  character: 1,
  token: 2,
  word: 3,
  clause: 4,
  sentence: 5,
  paragraph: 6,
  topicInParagraph: 7,
  topic: 8,
  section: 9,
};

export interface Part extends Span {
  /** Of the place before it. */
  cut: number;
  headings: string[];
}

export interface Limit {
  size: number;
  measure: Measure;
}

const moved = (spans: Span[], by: number): Span[] =>
  spans.map(({ text, start, end }) => ({ text, start: start + by, end: end + by }));
const matches = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
    text: found,
    start: index,
    end: index + found.length,
  }));

function tokenSpans(text: string): Span[] {
  const { starts, ends } = tokenize(text);
  return starts.map((start, at) => ({ text: text.slice(start, ends[at]), start, end: ends[at] }));
}

const segmenter = new Intl.Segmenter("und", { granularity: "grapheme" });
const graphemes = (token: string): Span[] =>
  Array.from(segmenter.segment(token), ({ segment, index }) => ({
    text: segment,
    start: index,
    end: index + segment.length,
  }));

/** A way to cut a text of some size that is too large, and how good its cuts are. */
type Splitter = [cut: number, split: (text: string, size: number) => Span[] | Promise<Span[]>];

const LAST_RESORTS: Splitter[] = [
  [Cut.word, (text) => matches(text, /\S+/g)],
  [Cut.token, tokenSpans],
  [Cut.character, (text) => (text.length > 1000 ? matches(text, /\S/gu) : graphemes(text))],
  [Cut.character, (text) => matches(text, /\S/gu)],
];

/** Adds a part, or if it is too large the pieces into which the first splitter cuts it, and so on down the list. */
async function addFitting(parts: Part[], part: Part, splitters: Splitter[], limit: Limit): Promise<void> {
  const size = await limit.measure(part.text);
  if (size <= limit.size) return void parts.push(part);
  if (splitters.length === 0) {
    throw new InputError(
      `a size of ${limit.size} is too small: the character ${JSON.stringify(part.text)} alone measures ${size}`,
    );
  }
  const [[cut, split], ...finer] = splitters;
  for (const [at, piece] of moved(await split(part.text, size), part.start).entries()) {
    await addFitting(parts, { ...part, ...piece, cut: at === 0 ? part.cut : cut }, finer, limit);
  }
}

/** The sentences, headings, code blocks and tables of a text. */
export async function readParts(
  model: Model,
  text: string,
  blocks: MarkdownBlock[],
  limit: Limit,
  options: SegmentOptions,
): Promise<Part[]> {
  // The model knows best where a long sentence could have ended.
  const clauses: Splitter = [
    Cut.clause,
    (sentence, size) =>
      model.segment(sentence, {
        ...options,
        maxLength: Math.max(1, Math.floor((sentence.length * limit.size) / size)),
      }),
  ];
  const lines: Splitter = [Cut.sentence, lineSpans];

  const parts: Part[] = [];
  let open: { level: number; title: string }[] = [];
  let afterHeading = false;
  for (const block of blocks) {
    const own = text.slice(block.start, block.end);
    const [start, end] = [own.length - own.trimStart().length, own.trimEnd().length];
    if (end === 0) continue;
    let cut = afterHeading ? Cut.afterHeading : Cut.paragraph;
    afterHeading = block.kind === "heading";
    if (block.kind === "heading") {
      if (cut !== Cut.afterHeading || block.level <= open[open.length - 1].level) cut = Cut.section;
      open = [...open.filter(({ level }) => level < block.level), block];
    }
    const headings = open.map(({ title }) => title);
    // A heading that no chunk can hold is running text on one line, and is cut as such.
    const prose = block.kind === "prose" || (afterHeading && (await limit.measure(own.trim())) > limit.size);
    const spans = prose ? await model.segment(own, options) : [{ text: own.slice(start, end), start, end }];
    for (const [at, { newParagraph, ...span }] of withParagraphs(text, moved(spans, block.start)).entries()) {
      const part = { ...span, headings, cut: at === 0 ? cut : newParagraph ? Cut.paragraph : Cut.sentence };
      await addFitting(parts, part, [prose ? clauses : lines, ...LAST_RESORTS], limit);
    }
  }
  return parts;
}
