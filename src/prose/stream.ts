/** The prose of a source that arrives in pieces, and the way back from its sentences to the source. */
import type { Origin, Span } from "../document/document.ts";
import { contextOf, firstIndex, type GapRule, indexAt, Prose, type Run, type Stretch, sourceSpan } from "./prose.ts";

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
  private readonly runs: Run[] = [];
  private readonly rules: GapRule[] = [];
  private readonly stretches: Stretch[] = [];

  constructor(private readonly parts: AsyncIterable<string | Prose> | Iterable<string | Prose>) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    for await (const part of this.parts) yield part instanceof Prose ? this.append(part) : part;
  }

  /** Each part begins a paragraph. */
  private append({ source, text, runs, rules, stretches }: Prose): string {
    const space = this.length > 0 && text !== "" ? "\n\n" : "";
    const [at, by] = [this.length + space.length, this.offset + this.source.length];
    for (const run of runs) {
      const [start, end, outerStart, outerEnd] = [run.start + by, run.end + by, run.outerStart + by, run.outerEnd + by];
      this.runs.push({ at: run.at + at, length: run.length, start, end, outerStart, outerEnd });
    }
    for (const { start, end, shift } of rules) this.rules.push({ start: start + at, end: end + at, shift });
    for (const stretch of stretches) this.stretches.push({ ...stretch, at: stretch.at + at });
    this.source += source;
    this.length = at + text.length;
    return space + text;
  }

  /** The rules that touch a span of the prose, with offsets that count from its start. */
  rulesIn(start: number, end: number): GapRule[] {
    const { rules } = this;
    return rules
      .slice(
        firstIndex(rules, (rule) => rule.end > start),
        firstIndex(rules, (rule) => rule.start >= end),
      )
      .map((rule) => ({ start: rule.start - start, end: rule.end - start, shift: rule.shift }));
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
    const plain = stretches[stretch]?.role === "code" ? text : text.replaceAll("\n", " ");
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
