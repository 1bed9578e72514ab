/** Cuts what is too large for a chunk, at the best kind of place that is enough. */
import type { Span } from "../document/document.ts";
import { InputError } from "../errors.ts";
import { tokenize } from "../text/tokens.ts";
import { lineSpans } from "../topics/input/sources.ts";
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
  mergedSection: 9,
  section: 10,
};

/** A span of the prose. */
export interface Extent {
  from: number;
  to: number;
  /** Of the place before it. */
  cut: number;
  /** Set if it goes without the markup around it. */
  isBare?: boolean;
}

/** An extent with its place in the source. */
export interface Part extends Extent {
  start: number;
  end: number;
  plain: string;
  /** The header of its table, for a chunk that begins with it to repeat. */
  header?: string;
}

export interface Limit {
  size: number;
  measure: Measure;
  /** Whether there is a plain text beside the source's, which must fit too. */
  hasPlain: boolean;
}

export interface Splitter {
  cut: number;
  /** The spans of an extent's text, given the size that was too large. */
  split(text: string, extent: Extent, size: number): Omit<Span, "text">[] | Promise<Span[]>;
  isBare?: boolean;
}

const matches = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));

function tokenSpans(text: string): Omit<Span, "text">[] {
  const { starts, ends } = tokenize(text);
  return starts.map((start, at) => ({ start, end: ends[at] }));
}

const segmenter = new Intl.Segmenter("und", { granularity: "grapheme" });
const graphemes = (token: string) =>
  Array.from(segmenter.segment(token), ({ segment, index }) => ({ start: index, end: index + segment.length }));

export const LINES: Splitter = { cut: Cut.sentence, split: lineSpans };
/** Cuts nothing, but drops the markup around a word, such as a long address. */
export const BARE: Splitter = { cut: Cut.word, split: (text) => [{ start: 0, end: text.length }], isBare: true };
export const LAST_RESORTS: Splitter[] = [
  { cut: Cut.word, split: (text) => matches(text, /\S+/g) },
  { cut: Cut.token, split: tokenSpans },
  { cut: Cut.character, split: (text) => (text.length > 1000 ? matches(text, /\S/gu) : graphemes(text)) },
  { cut: Cut.character, split: (text) => matches(text, /\S/gu) },
];

/** The text that extents are spans of, and the way from them to the source. */
interface Setting {
  text: string;
  source: string;
  locate(extent: Extent): Part;
}

/** An extent as one part, or if it is too large the parts into which the first splitter cuts it, and so on down the list. */
export async function cutToFit(extent: Extent, splitters: Splitter[], setting: Setting, limit: Limit): Promise<Part[]> {
  const part = setting.locate(extent);
  const written = setting.source.slice(part.start, part.end);
  const size = Math.max(
    await limit.measure(written),
    limit.hasPlain && part.plain !== written ? await limit.measure(part.plain) : 0,
  );
  if (size <= limit.size) return [part];
  if (splitters.length === 0) {
    throw new InputError(
      `a size of ${limit.size} is too small: the character ${JSON.stringify(written)} alone measures ${size}`,
    );
  }
  const [{ cut, split, isBare = extent.isBare }, ...finer] = splitters;
  const parts: Part[][] = [];
  for (const { start, end } of await split(setting.text.slice(extent.from, extent.to), extent, size)) {
    const smaller = {
      from: extent.from + start,
      to: extent.from + end,
      cut: parts.length === 0 ? extent.cut : cut,
      isBare,
    };
    parts.push(await cutToFit(smaller, finer, setting, limit));
  }
  return parts.flat();
}
