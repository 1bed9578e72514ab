/**
 * The best pieces under a unigram model, by Viterbi over typed arrays. They are exactly those of the Unigram model of
 * `@huggingface/tokenizers`, ties included, whose lattice of objects is the slowest step outside the network.
 */

/** The `model` of a unigram tokenizer.json. */
export interface UnigramDefinition {
  vocab: [piece: string, score: number][];
  unk_id: number;
}

/** What a character outside the vocabulary costs, beyond the rarest piece. */
const UNKNOWN_PENALTY = 10;
const NONE = -1;

export class Unigram {
  private readonly unknown: number;
  private readonly scores: Float64Array;
  /** A trie as one hash table of [parent, code point, piece]. A node is its place in the table, and the root is 0. */
  private readonly trie: Int32Array;
  private readonly mask: number;

  constructor({ vocab, unk_id }: UnigramDefinition) {
    this.unknown = unk_id;
    this.scores = new Float64Array(vocab.length);
    this.mask = 2 ** Math.ceil(Math.log2(vocab.reduce((sum, entry) => sum + entry[0].length, 16) * 1.1)) - 1;
    this.trie = new Int32Array(3 * (this.mask + 1)).fill(NONE);
    this.trie[0] = 0;
    let lowest = Infinity;
    for (let id = 0; id < vocab.length; id++) {
      const piece = vocab[id][0];
      let node = 0;
      for (let at = 0; at < piece.length; at++) {
        const point = piece.codePointAt(at) as number;
        const child = this.placeOf(node, point);
        this.trie[3 * child] = node;
        this.trie[3 * child + 1] = point;
        node = child;
        if (point > 0xffff) at++;
      }
      this.trie[3 * node + 2] = id;
      this.scores[id] = vocab[id][1];
      lowest = Math.min(lowest, vocab[id][1]);
    }
    this.scores[unk_id] = lowest - UNKNOWN_PENALTY;
  }

  /** The place of a node's child, or the empty one where it would go. */
  private placeOf(parent: number, point: number): number {
    const { trie, mask } = this;
    let place = (Math.imul(Math.imul(parent, 0x9e3779b1) ^ point, 0x85ebca6b) >>> 7) & mask;
    while (trie[3 * place] !== NONE && (trie[3 * place] !== parent || trie[3 * place + 1] !== point))
      place = (place + 1) & mask;
    return place;
  }

  /** The pieces of a short text, and the offset at which each ends. */
  encode(text: string): { ids: number[]; ends: number[] } {
    const { trie, scores } = this;
    // The lattice. Its arcs that end at one offset are chained through `others`, from the shortest to the longest.
    const [pieces, ends, totals, befores, others] = [[NONE], [0], [0], [NONE], [NONE]];
    const lastAt = new Array<number>(text.length + 1).fill(NONE);
    lastAt[0] = 0;
    const bestAt = (offset: number, score: number): number => {
      let best = lastAt[offset];
      for (let arc = others[best]; arc !== NONE; arc = others[arc])
        if (totals[arc] + score >= totals[best] + score) best = arc;
      return best;
    };

    for (let start = 0; start < text.length; start += (text.codePointAt(start) as number) > 0xffff ? 2 : 1) {
      for (let end = start, node = 0; end < text.length; ) {
        const point = text.codePointAt(end) as number;
        const isSingle = end === start;
        end += point > 0xffff ? 2 : 1;
        node = this.placeOf(node, point);
        const piece = isSingle && trie[3 * node + 2] === NONE ? this.unknown : trie[3 * node + 2];
        if (piece !== NONE) {
          const before = bestAt(start, scores[piece]);
          others.push(lastAt[end]);
          lastAt[end] = pieces.push(piece) - 1;
          ends.push(end);
          totals.push(totals[before] + scores[piece]);
          befores.push(before);
        }
        if (trie[3 * node] === NONE) break;
      }
    }

    const path: number[] = [];
    for (let arc = bestAt(text.length, 0); arc !== 0; arc = befores[arc]) path.push(arc);
    path.reverse();
    return { ids: path.map((arc) => pieces[arc]), ends: path.map((arc) => ends[arc]) };
  }
}
