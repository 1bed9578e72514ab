/**
 * A text's sentences as the model finds them. A *place* on the page counts the characters before it, without white space
 * and markup. So it is the same at any threshold, however the lines are wrapped and whatever the file's format.
 */
import type { Context, Segment } from "../../document/document.ts";
import { tokenize } from "../../text/tokens.ts";

export const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

export interface Proposed extends Context {
  /** Without markup. */
  text: string;
  /** The places at which it starts and ends. */
  from: number;
  to: number;
  /** What parts it from the sentence before. */
  space: string;
  newParagraph: boolean;
  score: number;
  punctuated?: string;
}

/** A sentence's tokens: their offsets in its text, and the place at which each ends. */
export function tokensOf({ text, from }: { text: string; from: number }): { start: number; end: number; to: number }[] {
  const { starts, ends } = tokenize(text);
  let to = from;
  return starts.map((start, t) => {
    to += ends[t] - start;
    return { start, end: ends[t], to };
  });
}

export class Reading {
  readonly proposals: Proposed[] = [];
  /** The characters that places count. It is an object so that all who hold it share one stored copy. */
  basis = { characters: "" };
  isComplete = false;
  /** The offset in the source that the sentences have reached. */
  reached = 0;

  /** `source` is what the sentences' offsets count in. */
  constructor(public source: string) {}

  add({ text: marked, plain, start, end, newParagraph = false, ...known }: Segment): void {
    const text = plain ?? marked;
    const between = this.source.slice(this.reached, start);
    const from = this.basis.characters.length;
    this.basis = { characters: this.basis.characters + withoutSpace(text) };
    this.proposals.push({
      ...known,
      text,
      newParagraph,
      from,
      to: this.basis.characters.length,
      space: /\S/.test(between) ? " " : between,
    });
    this.reached = end;
  }
}
