/** Anything that finds sentences: it gives the offset of each one's end. */
export type Segmenter = (text: string) => number[] | Promise<number[]>;

/** Iterating Intl.Segmenter takes quadratic time on Node 20, so it gets slices, whose last stretch it sees again. */
const SLICE = 2000;
const MARGIN = 200;

/** The sentence ends of Unicode's rules, as the JavaScript engine has them. */
export function intlSegmenter(text: string): number[] {
  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  const ends: number[] = [];
  for (let settled = 0; settled < text.length; settled += SLICE) {
    const from = Math.max(0, settled - MARGIN);
    for (const { index } of segmenter.segment(text.slice(from, settled + SLICE + MARGIN))) {
      if (from + index > settled && from + index <= settled + SLICE) ends.push(from + index);
    }
  }
  return [...ends, text.length];
}

const CLOSERS = String.raw`[\p{Pe}\p{Pf}"']`;
const SENTENCE_END = new RegExp(String.raw`[.!?…؟۔।]${CLOSERS}*(?=\s)|[。！？．]+${CLOSERS}*|\n[^\S\n]*\n`, "gu");

/** Ends a sentence at a blank line, and after a full stop, question mark or exclamation mark and its closing quotes. */
export function punctuationRule(text: string): number[] {
  return [...Array.from(text.matchAll(SENTENCE_END), (match) => match.index + match[0].length), text.length];
}

export const BASELINES = { intl: intlSegmenter, punctuation: punctuationRule } satisfies Record<string, Segmenter>;
