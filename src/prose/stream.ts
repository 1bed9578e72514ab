/** The prose of a source that arrives in pieces, and the way back from its sentences to the source. */
import type { Origin, Span } from "../document/document.ts";
import { joinLines } from "../document/unwrap.ts";
import {
  contextOf,
  firstIndex,
  type GapRule,
  indexAt,
  MUST,
  Prose,
  rulesIn,
  type Stretch,
  sourceSpan,
  type TextRun,
} from "./prose.ts";

/** Drops the items before `index` once they are half of the list, which keeps both time linear and memory flat. */
function forget(items: unknown[], index: number): void {
  if (2 * index > items.length) items.splice(0, index);
}

/** Gives out the text of consecutive parts: either all strings, which are their own prose, or all `Prose`. */
export class ProseStream implements AsyncIterable<string> {
  /** The source after the last sentence, which ended at `offset`. */
  private source = "";
  private offset = 0;
  private length = 0;
  private readonly runs: TextRun[] = [];
  private readonly rules: GapRule[] = [];
  private readonly stretches: Stretch[] = [];

  constructor(private readonly parts: AsyncIterable<string | Prose> | Iterable<string | Prose>) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    for await (const part of this.parts) yield part instanceof Prose ? this.append(part) : part;
  }

  /** A sentence and a paragraph end with each part, and its text says so at once, since the next may be slow to come. */
  private append({ source, text, runs, rules, stretches }: Prose): string {
    const [at, by] = [this.length, this.offset + this.source.length];
    for (const run of runs) {
      const [start, end, outerStart, outerEnd] = [run.start + by, run.end + by, run.outerStart + by, run.outerEnd + by];
      this.runs.push({ at: run.at + at, length: run.length, start, end, outerStart, outerEnd });
    }
    for (const rule of rules) this.rules.push({ ...rule, start: rule.start + at, end: rule.end + at });
    for (const stretch of stretches) this.stretches.push({ ...stretch, at: stretch.at + at });
    this.source += source;
    if (text === "") return "";
    const end = at + text.trimEnd().length;
    this.rules.push({ start: end - 1, end, shift: MUST });
    this.length = at + text.length + 2;
    return `${text}\n\n`;
  }

  /** Reads to the end, in place of taking sentences. */
  async whole(): Promise<Prose> {
    let text = "";
    for await (const part of this) text += part;
    return new Prose(this.source, text, this.runs, this.rules, this.stretches);
  }

  rulesIn(start: number, end: number): GapRule[] {
    return rulesIn(this.rules, start, end);
  }

  /** Call it for each sentence, in order. */
  originOf({ text, start, end, spaceBefore }: Span & { spaceBefore: string }): Origin {
    const { runs, rules, stretches, source, offset } = this;
    if (runs.length === 0) return { text, start, end, skipped: spaceBefore };
    const [first, last, stretch] = [indexAt(runs, start), indexAt(runs, end - 1), indexAt(stretches, start)];
    const own = runs.slice(first, last + 1);
    const [outerStart, to] = sourceSpan(own, start, end, true);
    // A length limit can cut text that stands for its source as a whole. The first sentence then has all of that.
    const from = Math.max(outerStart, offset);
    const slice = source.slice(from - offset, to - offset);
    const plain = stretches[stretch]?.role === "code" ? text : joinLines(text);
    const context = { ...(plain !== slice && { plain }), ...contextOf(stretches, start, end) };

    [this.source, this.offset] = [source.slice(to - offset), to];
    forget(runs, last);
    forget(stretches, stretch);
    forget(
      rules,
      firstIndex(rules, (rule) => rule.end > start),
    );
    const spanOf = (left: number, right: number) => sourceSpan(own, start + left, start + right, false);
    return { text: slice, start: from, end: to, skipped: source.slice(0, from - offset), context, spanOf };
  }
}
