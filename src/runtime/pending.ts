/**
 * Lets a stream of any length be decoded in flat memory. It holds the scored tokens that are in no sentence yet, and
 * says when a stretch of them can be decoded without waiting for more.
 */
import type { Segment } from "../document/document.ts";
import { ALWAYS, type FlatArcs, type Lengths } from "../tree/flat.ts";
import type { Block, Scored } from "./blocks.ts";

/** Unless `maxLength` says otherwise, no sentence has more characters than this. */
const LONGEST_SENTENCE = 5000;

export interface SettledSentence<Output = never> extends Segment {
  /** The white space between the previous sentence and this one. */
  spaceBefore: string;
  /** What `Scored` says of each of its tokens. `punctuation` is empty unless it was asked for. */
  logits: number[];
  punctuation: number[];
  outputs: (Output | undefined)[];
}

export class PendingTokens<Output = never> {
  readonly lengths: Lengths;
  /** How far ahead, in characters, a later token may still move a boundary. */
  private readonly horizon: number;
  /** The text from `offset` on. */
  private text = "";
  private offset = 0;
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly logits: number[] = [];
  private readonly scores: number[] = [];
  private readonly punctuation: number[] = [];
  private readonly outputs: (Output | undefined)[] = [];
  /** How many of the tokens come before a boundary that is certain. */
  private certain = 0;
  /** Of the stretch that is being decoded, only the sentences that end by this offset are final. */
  private finalUntil = Infinity;
  private retryAt = 0;

  constructor({ minLength = 1, maxLength }: { minLength?: number; maxLength?: number }) {
    this.lengths = { min: minLength, max: maxLength ?? Math.max(LONGEST_SENTENCE, 2 * minLength) };
    this.horizon = minLength > 1 ? 8 * (maxLength ?? minLength) : 2 * this.lengths.max;
  }

  /** Takes the next block, with the score that the decoder should see after each of its tokens. */
  add(block: Block & Scored<Output>, scores: ArrayLike<number>): void {
    this.text += block.ownText;
    this.certain = 0;
    for (let t = 0; t < scores.length; t++) {
      this.starts.push(block.starts[t]);
      this.ends.push(block.ends[t]);
      this.logits.push(block.logits[t]);
      this.scores.push(scores[t]);
      if (block.punctuation) this.punctuation.push(block.punctuation[t]);
      this.outputs.push(block.outputs?.[t]);
      // Without a shortest length, every arc with a positive score is in the best tree, whatever follows.
      if (scores[t] > (this.lengths.min === 1 ? 0 : ALWAYS / 2)) this.certain = this.scores.length;
    }
  }

  /** The stretches that can be decoded now. Call `takeSentences` for each before asking for the next. */
  *decodable(): Generator<FlatArcs> {
    const { starts, ends, scores, certain, horizon } = this;
    this.finalUntil = Infinity;
    if (certain > 0) yield { starts, ends, scores: certain < scores.length ? scores.slice(0, certain) : scores };

    // A long stretch without a certain boundary is decoded as it stands, and its part beyond the horizon is kept.
    if (scores.length === 0) return;
    const [start, end] = [starts[0], ends[ends.length - 1]];
    if (end - start <= 2 * horizon || end < this.retryAt) return;
    this.finalUntil = end - horizon;
    yield { starts, ends, scores };
    // If no sentence could end in it, the next try waits until it has doubled, so that time stays linear.
    if (starts[0] === start && end - start > this.lengths.max + horizon) this.retryAt = end + (end - start);
  }

  /** Gives out the sentences of a decoded stretch. `boundaries` counts the tokens up to the end of each. */
  takeSentences(boundaries: number[]): SettledSentence<Output>[] {
    const { starts, ends, logits, scores, punctuation, outputs, text, offset } = this;
    const sentences: SettledSentence<Output>[] = [];
    let first = 0;
    for (const next of boundaries) {
      const [start, end] = [starts[first], ends[next - 1]];
      if (end > this.finalUntil) break;
      sentences.push({
        text: text.slice(start - offset, end - offset),
        start,
        end,
        score: Math.round(1e4 / (1 + Math.exp(-logits[next - 1]))) / 1e4,
        spaceBefore: text.slice(this.offset - offset, start - offset),
        logits: logits.slice(first, next),
        punctuation: punctuation.slice(first, next),
        outputs: outputs.slice(first, next),
      });
      this.offset = end;
      this.retryAt = 0;
      first = next;
    }
    this.text = text.slice(this.offset - offset);
    for (const list of [starts, ends, logits, scores, punctuation, outputs]) list.splice(0, first);
    return sentences;
  }
}
