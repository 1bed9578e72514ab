/**
 * Prose: a source as the network should read it. Structure belongs to a reader and language to the network, so each
 * kind of source is understood once, by a reader that writes one of these (writer.ts).
 */
import type { Context, SourceSpan } from "../document/document.ts";
import { type Times, timesOf } from "./times.ts";

/** Text that stands for `source.slice(start, end)`: character for character if they are as long, and else as a whole. */
export interface TextRun {
  /** Where it lies in the prose. It neither begins nor ends with white space. */
  at: number;
  length: number;
  start: number;
  end: number;
  /** The same with the markup that opens or closes it, such as `**` or `</a>`. */
  outerStart: number;
  outerEnd: number;
}

export const MUST = Infinity;
export const MUST_NOT = -Infinity;

/** Adds `shift` to the logit of a boundary after each token that ends past `start`, and by `end`. */
export interface GapRule {
  start: number;
  end: number;
  /** Or `MUST` or `MUST_NOT`. */
  shift: number;
  /** Set on a footnote mark, which the network is not shown. */
  isAside?: boolean;
}

/** What is known of the prose from `at` up to the next stretch. */
export interface Stretch {
  at: number;
  context: Context;
  /** For speech, how many of its characters are said between the context's times. */
  length?: number;
  /** Unless it is running text: a heading, lines that stay as they are, or a row of a table. */
  role?: "heading" | "code" | "header row" | "row";
}

/** Each list is in the order of the text, and no two of its items overlap. Offsets count UTF-16 units. */
export class Prose {
  constructor(
    readonly source: string,
    /** Without markup. A blank line parts paragraphs. */
    readonly text: string,
    readonly runs: TextRun[],
    readonly rules: GapRule[],
    readonly stretches: Stretch[],
  ) {}

  static from({ source, text, runs, rules, stretches }: Prose): Prose {
    return new Prose(source, text, runs, rules, stretches);
  }
}

/** The index of the first item that passes, given that all after it pass too. */
export function firstIndex<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the run or stretch that an offset of the prose lies in. */
export const indexAt = (items: { at: number }[], offset: number): number =>
  firstIndex(items, ({ at }) => at > offset) - 1;

/** Where a trimmed span of the prose lies in the source, with or without the markup around it. */
export function sourceSpan(
  runs: TextRun[],
  start: number,
  end: number,
  withMarkup: boolean,
): [start: number, end: number] {
  const [first, last] = [runs[indexAt(runs, start)], runs[indexAt(runs, end - 1)]];
  const isCopy = (run: TextRun): boolean => run.end - run.start === run.length;
  return [
    withMarkup && start === first.at ? first.outerStart : first.start + (isCopy(first) ? start - first.at : 0),
    withMarkup && end === last.at + last.length ? last.outerEnd : isCopy(last) ? last.start + end - last.at : last.end,
  ];
}

/** What is known of a span of the prose: what holds where it starts, when it is said, and its speaker if it has just one. */
export function contextOf(stretches: Stretch[], start: number, end: number): Context {
  const first = indexAt(stretches, start);
  const context = { ...stretches[first]?.context };
  if (context.startTime !== undefined) {
    const own = stretches.slice(first, indexAt(stretches, end - 1) + 1);
    const timed = own.map(({ at, length = 1, context }) => ({ ...(context as Times), start: at, end: at + length }));
    Object.assign(context, timesOf(timed, start, end));
    if (own.some((stretch) => stretch.context.speaker !== context.speaker)) delete context.speaker;
  }
  if (context.headings) context.headings = [...context.headings];
  return context;
}

/** A text as its own prose. */
export function plainProse(text: string, rules: GapRule[] = []): Prose {
  const { length } = text;
  return new Prose(text, text, [{ at: 0, length, start: 0, end: length, outerStart: 0, outerEnd: length }], rules, []);
}

/** The rules that touch a span of the prose, with offsets that count from its start. */
export function rulesIn(rules: GapRule[], start: number, end: number): GapRule[] {
  const [first, next] = [firstIndex(rules, (rule) => rule.end > start), firstIndex(rules, (rule) => rule.start >= end)];
  return rules.slice(first, next).map((rule) => ({ ...rule, start: rule.start - start, end: rule.end - start }));
}

/** A span of some prose as its own source, so that its sentences' offsets count in that span. */
export function sliceProse({ text, rules }: Prose, start: number, end: number): Prose {
  const own = text.slice(start, end);
  const last = own.trimEnd().length - 1;
  const inner = rulesIn(rules, start, start + last).map((rule) => ({ ...rule, end: Math.min(rule.end, last) }));
  return plainProse(own, inner);
}

/** Whether a text's sentences show that it had markup, which may also lie between them. */
export const hadMarkup = (sentences: SourceSpan[]): boolean =>
  sentences.some(({ plain, page }) => (plain ?? page) !== undefined);
