/**
 * A text as blocks that threads can score apart. Blocks lie at fixed steps from the start of each paragraph, so no
 * result depends on threads, on batching or on how a stream was cut.
 */
import { pMapIterable } from "p-map";
import type { GapRule } from "../prose/prose.ts";
import type { ProseStream } from "../prose/stream.ts";
import { Gap } from "../text/tokens.ts";
import { BlockCutter } from "./cutter.ts";
import { SILENCE, withSilences } from "./live.ts";

export type TextSource = AsyncIterable<string> | Iterable<string>;

/** What a thread is sent of a block. Its own tokens are `from` up to `to`, and the others are context. */
export interface Excerpt {
  text: string;
  from: number;
  to: number;
  /** Whether the text begins a paragraph, and whether it ends one. */
  opens: boolean;
  closes: boolean;
  /** What its reader says of the gaps in the text. */
  rules?: GapRule[];
}

export interface Block {
  excerpt: Excerpt;
  /** Where the excerpt starts in the whole text. */
  offset: number;
  /** The offsets of its own tokens in the whole text. */
  starts: number[];
  ends: number[];
  /** The text from the end of the previous block's last token to the end of its own. */
  ownText: string;
}

/** What a thread sends back, for each of a block's own tokens. */
export interface Scored<Output = never> {
  /** That a sentence ends with the token. */
  logits: Float32Array;
  /** Its mark and letter case, if they were asked for: see model/punctuation/choices.ts. */
  punctuation?: Uint8Array;
  /** Anything else from the same encoder pass. It comes out with the token's sentence. */
  outputs?: ArrayLike<Output | undefined>;
}

/** In tokens: how many are a block's own, and how many it reads before and after them. */
export interface BlockSizes {
  step: number;
  before: number;
  after: number;
  /** The smallest `Gap` that ends a paragraph. */
  paragraphGap: number;
  /** Whether a block also ends as soon as a mark or a line's end has its `after` tokens. */
  endsAtMarks?: boolean;
}

/** With less lookahead than this, blocks that all kept to it would read each token many times over. */
const AMPLE_LOOKAHEAD = 12;

function liveSizes(lookahead: number): Omit<BlockSizes, "paragraphGap"> {
  if (lookahead < AMPLE_LOOKAHEAD) return { step: 6, before: 16, after: Math.min(lookahead, 4), endsAtMarks: true };
  const after = Math.min(Math.floor(lookahead / 3), 24);
  return { step: lookahead + 1 - after, before: 24, after };
}

export function blockSizes(options: { newlines: string; full: boolean; lookahead?: number }): BlockSizes {
  const paragraphGap = { split: Gap.newline, ignore: Infinity }[options.newlines] ?? Gap.paragraph;
  if (options.lookahead !== undefined) return { ...liveSizes(options.lookahead), paragraphGap };
  // A full tree needs the whole of the sentences at a block's ends.
  if (options.full) return { step: 256, before: 64, after: 64, paragraphGap };
  return { step: 320, before: 24, after: 24, paragraphGap };
}

/** A long string is tokenised in slices of this length, so that the event loop is never held for long. */
const SLICE = 16_384;
const BLOCKS_IN_FLIGHT = 256;

/** What to do when a source falls silent. */
export interface Idle {
  milliseconds: number;
  /** For each of an excerpt's own tokens, whether a sentence is likely to end with it. */
  findEnds(excerpt: Excerpt): Promise<boolean[]>;
}

/** The blocks of some prose, as it arrives. They can be read once. */
export class Blocks implements AsyncIterable<Block> {
  private readonly cutter: BlockCutter;

  constructor(
    readonly prose: ProseStream,
    sizes: BlockSizes,
    private readonly idle?: Idle,
  ) {
    this.cutter = new BlockCutter(sizes);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Block> {
    const { prose, cutter, idle } = this;
    for await (const chunk of idle ? withSilences(prose, idle.milliseconds) : prose) {
      if (chunk === SILENCE) {
        yield* await this.upToLikelyEnd(idle as Idle);
        continue;
      }
      for (let at = 0; at < chunk.length; at += SLICE)
        for (const block of cutter.push(chunk.slice(at, at + SLICE))) yield this.withRules(block);
    }
    for (const block of cutter.end()) yield this.withRules(block);
  }

  /** The waiting text as far as its last likely boundary. The rest is scored again when more of it has come. */
  private async upToLikelyEnd({ findEnds }: Idle): Promise<Block[]> {
    const waiting = this.cutter.waiting();
    if (waiting === undefined) return [];
    const last = (await findEnds(this.withRules(waiting).excerpt)).lastIndexOf(true);
    return last < 0 ? [] : this.cutter.closeAt(waiting.ends[last]).map((block) => this.withRules(block));
  }

  private withRules<Some extends Pick<Block, "excerpt" | "offset">>(block: Some): Some {
    const rules = this.prose.rulesIn(block.offset, block.offset + block.excerpt.text.length);
    if (rules.length > 0) block.excerpt.rules = rules;
    return block;
  }

  /** Once all have been read, the white space after the last token. */
  get trailingSpace(): string {
    return this.cutter.rest;
  }
}

/** Scores many blocks at once, and gives them out in the order of the text. */
export function scoreInOrder<Output>(
  blocks: Blocks,
  score: (block: Block) => Promise<Scored<Output>>,
): AsyncIterable<Block & Scored<Output>> {
  return pMapIterable(blocks, async (block) => Object.assign(block, await score(block)), {
    concurrency: BLOCKS_IN_FLIGHT,
  });
}
