/**
 * Text whose gaps a teacher has scored beforehand, so that it need not run during training. Each line of the file is
 * `{ text, boundaries }`, with `[offset, probability]` for every gap that is at all likely to end a sentence.
 */
import { readLines } from "../../formats/io/files.ts";
import { readRecords, recordText } from "../../formats/records/records.ts";
import { tokenize } from "../../text/tokens.ts";
import { type Marked, PROBABLY_NOT, UNKNOWN } from "./marked.ts";

/** A gap that is less likely than this to be a boundary is left out of the file. */
export const LEAST_PROBABILITY = 0.003;
const UNLISTED_LOGIT = -8;
/** Above this, noise may treat a gap as the end of a sentence. */
const SURE_LOGIT = 3.5;

export interface ScoredParagraph {
  content: string;
  /** By the offset of each gap in `content`. */
  logits: Map<number, number>;
  endsDocument: boolean;
}

export async function* readScored(file: string): AsyncGenerator<ScoredParagraph> {
  for await (const record of readRecords(readLines(file), file)) {
    const lines = [...recordText(record, file).matchAll(/\S(?:.*\S)?/g)];
    const boundaries = record.value.boundaries as [number, number][];
    for (const [l, { 0: content, index }] of lines.entries()) {
      const inside = boundaries.filter(([offset]) => offset > index && offset < index + content.length);
      const logits = new Map(inside.map(([offset, p]) => [offset - index, Math.min(Math.log(p / (1 - p)), 9)]));
      yield { content, logits, endsDocument: l === lines.length - 1 };
    }
  }
}

/** Gives a paragraph's tokens the teacher's logits. Its last gap gets none: the teacher had no choice there. */
export function addLogits(tokens: Marked[], text: string, logits: Map<number, number>): void {
  const { ends } = tokenize(text);
  tokens.slice(0, -1).forEach((token, t) => {
    token.logit = logits.get(ends[t]) ?? UNLISTED_LOGIT;
    if (token.logit > SURE_LOGIT && (token.boundary === UNKNOWN || token.boundary === PROBABLY_NOT)) token.boundary = 1;
  });
}

/** What scripts/trainer/objective.py takes for no logit. */
const NO_LOGIT = -(2 ** 31);

/** For each noisy token, in thousandths, the greatest logit among the gaps of the clean text that it took over. */
export function carriedLogits(clean: Marked[], noisy: Marked[]): number[] {
  return noisy.map(({ origins }, t) => {
    const logit = Math.max(...origins.map((origin) => clean[origin].logit ?? Number.NaN));
    return Number.isFinite(logit) && t < noisy.length - 1 ? Math.round(1000 * logit) : NO_LOGIT;
  });
}
