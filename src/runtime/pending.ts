/** From scored blocks to sentences: decode the flat document tree, and walk it. */
import type { Segment } from "../document/document.ts";
import { decodeFlat } from "../tree/flat.ts";
import { walk } from "../tree/walk.ts";
import type { Block } from "./blocks.ts";

/** Unless `maxLength` says otherwise, no sentence has more characters than this. */
const LONGEST_SENTENCE = 5000;

/**
 * A model can be surer that no sentence ends at a comma than between two words. Where a length limit forces a cut, a
 * comma is still the better place, so it loses only this share. A loss stays a loss, so no other boundary moves.
 */
const PAUSE_SHARE = 0.25;
const PAUSE = /^([,;:]\s|[،؛，；：、])/;

export interface Settled extends Segment {
  /** The white space between the sentence before and this one. */
  lead: string;
}

export class Boundaries {
  private readonly min: number;
  private readonly max: number;
  /** How far ahead, in characters, a later token may still move a boundary. */
  private readonly horizon: number;
  private text = "";
  private offset = 0;
  private starts: number[] = [];
  private ends: number[] = [];
  private odds: number[] = [];
  /** Log odds, less those of the threshold. */
  private gains: number[] = [];
  private retryAt = 0;

  constructor(
    private readonly bar: number,
    { minLength = 1, maxLength }: { minLength?: number; maxLength?: number },
  ) {
    this.min = minLength;
    this.max = maxLength ?? Math.max(LONGEST_SENTENCE, 2 * minLength);
    this.horizon = minLength > 1 ? 8 * (maxLength ?? minLength) : 2 * this.max;
  }

  /** Takes the next block with the log odds after each of its tokens, and returns the sentences that are now settled. */
  push(block: Block, odds: Float32Array): Settled[] {
    this.text += block.fresh;
    let sure = 0;
    for (let t = 0; t < odds.length; t++) {
      this.starts.push(block.starts[t]);
      this.ends.push(block.ends[t]);
      this.odds.push(odds[t]);
      const gain = odds[t] - this.bar;
      const at = block.starts[t] - block.offset;
      const pauses =
        gain < 0 && block.ends[t] - block.starts[t] === 1 && PAUSE.test(block.excerpt.text.slice(at, at + 2));
      this.gains.push(pauses ? PAUSE_SHARE * gain : gain);
      // Without a shortest length, every arc that gains is in the best tree, whatever follows.
      if (odds[t] > this.bar && this.min === 1) sure = this.gains.length;
    }
    if (block.excerpt.closes) return this.settle(this.gains.length, Infinity);
    const settled = sure > 0 ? this.settle(sure, Infinity) : [];
    const reach = this.ends[this.ends.length - 1];
    const held = reach - this.starts[0];
    if (!(held > 2 * this.horizon && reach >= this.retryAt)) return settled;
    const forced = this.settle(this.gains.length, reach - this.horizon);
    // Where no sentence may end at all, it decodes again only when the stretch has doubled, so time stays linear.
    if (forced.length === 0 && held > this.max + this.horizon) this.retryAt = reach + held;
    return [...settled, ...forced];
  }

  /** Decodes the first `count` tokens, and gives out the sentences that end by `limit`. */
  private settle(count: number, limit: number): Settled[] {
    const { starts, ends, odds, gains, text, offset } = this;
    const heads = decodeFlat(
      { starts, ends, scores: count < gains.length ? gains.slice(0, count) : gains },
      { min: this.min, max: this.max },
    );
    const sentences: Settled[] = [];
    let first = 0;
    for (const next of walk(heads)) {
      const [start, end] = [starts[first], ends[next - 1]];
      if (end > limit) break;
      const score = Math.round(1e4 / (1 + Math.exp(-odds[next - 1]))) / 1e4;
      const lead = text.slice(this.offset - offset, start - offset);
      sentences.push({ text: text.slice(start - offset, end - offset), start, end, score, lead });
      this.offset = end;
      this.retryAt = 0;
      first = next;
    }
    this.text = text.slice(this.offset - offset);
    for (const list of [starts, ends, odds, gains]) list.splice(0, first);
    return sentences;
  }
}
