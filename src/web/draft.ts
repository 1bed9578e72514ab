/** The sentences on the page: the model's boundaries, with the user's changes on top. */

import type { Segment, Span } from "../document/document.ts";
import { Gap, type Tokens, tokenize } from "../text/tokens.ts";

export interface Shown extends Span {
  /** Missing where the user ended the sentence. */
  score?: number;
  newParagraph: boolean;
  /** Whether it ends a paragraph, and so cannot be joined to the next. */
  closes: boolean;
  tokens: { start: number; end: number }[];
}

export class Draft {
  /** Both are keyed by the offset at which a sentence ends. A change holds at any threshold. */
  private scores = new Map<number, number>();
  readonly changes = new Map<number, boolean>();
  private readonly tokens: Tokens;

  constructor(readonly text: string) {
    this.tokens = tokenize(text);
  }

  propose(segments: Segment[]): void {
    this.scores = new Map(segments.map(({ end, score }) => [end, score]));
  }

  private endsAt(offset: number): boolean {
    return this.changes.get(offset) ?? this.scores.has(offset);
  }

  toggle(offset: number): void {
    const wanted = !this.endsAt(offset);
    if (wanted === this.scores.has(offset)) this.changes.delete(offset);
    else this.changes.set(offset, wanted);
  }

  sentences(): Shown[] {
    const { starts, ends, gaps } = this.tokens;
    const shown: Shown[] = [];
    let tokens: Shown["tokens"] = [];
    for (const [t, end] of ends.entries()) {
      tokens.push({ start: starts[t], end });
      const closes = gaps[t] === Gap.paragraph || t === ends.length - 1;
      if (!closes && !this.endsAt(end)) continue;
      const [{ start }] = tokens;
      const newParagraph = shown.at(-1)?.closes ?? true;
      shown.push({
        text: this.text.slice(start, end),
        start,
        end,
        score: this.scores.get(end),
        newParagraph,
        closes,
        tokens,
      });
      tokens = [];
    }
    return shown;
  }
}
