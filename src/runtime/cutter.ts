/** Cuts text into blocks as it arrives. */
import { InputError } from "../errors.ts";
import { LETTER } from "../text/characters.ts";
import { baseKind, Gap, tokenize } from "../text/tokens.ts";
import type { Block, BlockSizes } from "./blocks.ts";

/** The most characters in one block, which only white space or combining marks can add up to. */
const LONGEST_UNBROKEN = 2 ** 24;

/** A token and the gap after it, where most sentences of punctuated text end. */
const AT_MARK = /[\n\r\p{Terminal_Punctuation}…”」』）]|[\p{P}\p{S}]\s/u;
/** Where a text has marks, few sentences end without one, so blocks between marks are this many steps long. */
const STEPS_BETWEEN_MARKS = 4;

const endsInHalfPair = (text: string): boolean => (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;

export class BlockCutter {
  /** The text from `offset` on. */
  private buffer = "";
  private offset = 0;
  /** The tokens of this paragraph that the next block will read. Those before `firstOwn` are its context. */
  private starts: number[] = [];
  private ends: number[] = [];
  private firstOwn = 0;
  private opens = true;
  /** The offsets up to which the text has been tokenised, and given out in blocks. */
  private scanned = 0;
  private delivered = 0;
  private rescanAt = 0;

  constructor(private readonly sizes: BlockSizes) {}

  push(chunk: string): Block[] {
    this.buffer += chunk;
    const unsettled = this.offset + this.buffer.length - this.scanned;
    // A huge token or gap is scanned again only when it has grown by a quarter, so time stays linear.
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

  /**
   * The tokens that no block has yet, as a block that is only to be looked at. A word at the very end is not its own,
   * since it may be unfinished. A mark there is given the space that would follow it.
   */
  waiting(): Omit<Block, "ownText"> | undefined {
    const offset = this.starts[0] ?? this.scanned;
    const all = this.slice(offset, Infinity);
    const text = endsInHalfPair(all) ? all.slice(0, -1) : all;
    const { starts, ends, gaps } = tokenize(text);
    const isOpen = gaps.at(-1) === Gap.none;
    const kind = baseKind(text.slice(starts.at(-1)));
    const [from, to] = [this.firstOwn, starts.length - Number(isOpen && kind === LETTER)];
    if (to <= from) return undefined;
    const space = isOpen && text.charCodeAt(text.length - 1) < 0x3000 ? " " : "";
    const own = (offsets: number[]): number[] => offsets.slice(from, to).map((at) => offset + at);
    return {
      excerpt: { text: text + space, from, to, opens: this.opens, closes: false },
      offset,
      starts: own(starts),
      ends: own(ends),
    };
  }

  /** Ends the paragraph with the waiting token that ends at this offset. */
  closeAt(offset: number): Block[] {
    this.scanned = this.starts[this.firstOwn] ?? this.scanned;
    this.starts.length = this.ends.length = this.firstOwn;
    return this.scan(false, offset);
  }

  /** After `end`, the white space that follows the last token. */
  get rest(): string {
    return this.slice(this.delivered, Infinity);
  }

  private slice(start: number, end: number): string {
    return this.buffer.slice(start - this.offset, end - this.offset);
  }

  private scan(final: boolean, closesAt?: number): Block[] {
    const { paragraphGap } = this.sizes;
    const base = this.scanned;
    const text = this.slice(base, Infinity);
    const { starts, ends, gaps } = tokenize(!final && endsInHalfPair(text) ? text.slice(0, -1) : text);
    const blocks: Block[] = [];
    for (let t = 0; t < starts.length; t++) {
      const isLast = t === starts.length - 1;
      const closes = gaps[t] >= paragraphGap || (final && isLast) || base + ends[t] === closesAt;
      // More text may lengthen the last token, or the gap after it.
      if (isLast && !closes) break;
      this.starts.push(base + starts[t]);
      this.ends.push(base + ends[t]);
      this.scanned = base + (isLast ? ends[t] : starts[t + 1]);
      if (closes || this.isDue()) blocks.push(this.cut(closes));
    }
    const kept = Math.min(this.delivered, this.starts[0] ?? Infinity);
    this.buffer = this.slice(kept, Infinity);
    this.offset = kept;
    return blocks;
  }

  /** Whether the tokens that have all their context by now make a block. */
  private isDue(): boolean {
    const { step, after, endsAtMarks } = this.sizes;
    const { starts } = this;
    const to = starts.length - after;
    const count = to - this.firstOwn;
    if (!endsAtMarks || count < 1) return count === step;
    if (AT_MARK.test(this.slice(starts[to - 1], starts[to]))) return true;
    if (count !== step) return count === STEPS_BETWEEN_MARKS * step;
    return !/\p{Terminal_Punctuation}/u.test(this.slice(starts[0], starts[to]));
  }

  private cut(closes: boolean): Block {
    const { starts, ends, firstOwn: from, opens } = this;
    const to = closes ? starts.length : starts.length - this.sizes.after;
    const text = this.slice(starts[0], closes ? ends[to - 1] : this.scanned);
    const ownText = this.slice(this.delivered, ends[to - 1]);
    const dropped = closes ? to : Math.max(to - this.sizes.before, 0);
    this.delivered = ends[to - 1];
    this.starts = starts.slice(dropped);
    this.ends = ends.slice(dropped);
    this.firstOwn = to - dropped;
    this.opens = closes || (opens && dropped === 0);
    return {
      excerpt: { text, from, to, opens, closes },
      offset: starts[0],
      starts: starts.slice(from, to),
      ends: ends.slice(from, to),
      ownText,
    };
  }
}
