/**
 * Cuts a stream of text into blocks that can be scored apart. Blocks are laid at fixed steps from the start of each
 * paragraph, so no result depends on threads, batching or how the stream was cut.
 */
import { InputError } from "../errors.ts";
import { Gap, tokenize } from "../text/tokens.ts";

/** In tokens: how many a block answers for, and how many more it reads before and after them. */
export interface Layout {
  step: number;
  before: number;
  after: number;
  /** The smallest gap that ends a paragraph. */
  breaks: number;
}

/** What a model reads. It answers for tokens `from` to `to`. */
export interface Excerpt {
  text: string;
  from: number;
  to: number;
  opens: boolean;
  closes: boolean;
}

export interface Block {
  excerpt: Excerpt;
  /** Where the excerpt starts in the whole text. */
  offset: number;
  /** The offsets, in the whole text, of the tokens that it answers for. */
  starts: number[];
  ends: number[];
  /** The text from the end of the previous block's last token to the end of its own. */
  fresh: string;
}

/** The most characters in one block, which only white space or combining marks can add up to. */
const LONGEST_UNBROKEN = 2 ** 24;

export class Cutter {
  /** The text from `offset` on. */
  private buffer = "";
  private offset = 0;
  /** The settled tokens of this paragraph that a later block will read; from `core` on, none has been answered for. */
  private starts: number[] = [];
  private ends: number[] = [];
  private core = 0;
  private opens = true;
  private scanned = 0;
  private delivered = 0;
  private rescanAt = 0;

  constructor(private readonly layout: Layout) {}

  push(chunk: string): Block[] {
    this.buffer += chunk;
    const unsettled = this.offset + this.buffer.length - this.scanned;
    // A huge token or gap is scanned again only when it has grown by a share of itself, so time stays linear.
    if (unsettled < this.rescanAt) return [];
    const blocks = this.scan(false);
    const left = this.offset + this.buffer.length - this.scanned;
    if (this.buffer.length > LONGEST_UNBROKEN) {
      throw new InputError(
        `more than ${LONGEST_UNBROKEN} characters of white space or combining marks come soon after offset ${this.offset}`,
      );
    }
    this.rescanAt = left > 4096 ? left * 1.25 : 0;
    return blocks;
  }

  end(): Block[] {
    return this.scan(true);
  }

  /** After `end`, the white space that follows the last token. */
  get rest(): string {
    return this.slice(this.delivered, Infinity);
  }

  private slice(start: number, end: number): string {
    return this.buffer.slice(start - this.offset, end - this.offset);
  }

  private scan(final: boolean): Block[] {
    const { step, after, breaks } = this.layout;
    const base = this.scanned;
    const text = this.slice(base, Infinity);
    const halfPair = !final && (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
    const { starts, ends, gaps } = tokenize(halfPair ? text.slice(0, -1) : text);
    const blocks: Block[] = [];
    for (let t = 0; t < starts.length; t++) {
      const isLast = t === starts.length - 1;
      const closes = gaps[t] >= breaks || (final && isLast);
      if (isLast && !closes) break;
      this.starts.push(base + starts[t]);
      this.ends.push(base + ends[t]);
      this.scanned = base + (isLast ? ends[t] : starts[t + 1]);
      if (closes || this.starts.length === this.core + step + after) blocks.push(this.cut(closes));
    }
    const kept = Math.min(this.delivered, this.starts[0] ?? Infinity);
    this.buffer = this.slice(kept, Infinity);
    this.offset = kept;
    return blocks;
  }

  private cut(closes: boolean): Block {
    const { starts, ends, core: from, opens } = this;
    const to = closes ? starts.length : from + this.layout.step;
    const text = this.slice(starts[0], closes ? ends[to - 1] : this.scanned);
    const fresh = this.slice(this.delivered, ends[to - 1]);
    const dropped = closes ? to : Math.max(to - this.layout.before, 0);
    this.delivered = ends[to - 1];
    this.starts = starts.slice(dropped);
    this.ends = ends.slice(dropped);
    this.core = to - dropped;
    this.opens = closes || (opens && dropped === 0);
    return {
      excerpt: { text, from, to, opens, closes },
      offset: starts[0],
      starts: starts.slice(from, to),
      ends: ends.slice(from, to),
      fresh,
    };
  }
}

export function layoutFor(options: { newlines: string; full: boolean; lookahead?: number }): Layout {
  const breaks = { split: Gap.newline, ignore: Infinity }[options.newlines] ?? Gap.paragraph;
  if (options.lookahead !== undefined) return { step: 1, before: 48, after: options.lookahead, breaks };
  // A full tree needs room for the whole of the sentences at a block's ends.
  return options.full ? { step: 256, before: 64, after: 64, breaks } : { step: 320, before: 24, after: 24, breaks };
}
