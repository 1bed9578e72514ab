/**
 * Decoding under UD's rules. It starts from the best tree, tags and relations, and ends each violation in the way that
 * loses least score. What it gives up is never taken back, so it comes to an end.
 */
import type { BandScores } from "../../tree/spanning.ts";
import { type Remedy, type Tree, violations } from "./rules.ts";

/** A word that has been moved this often can only be relabelled. */
const MOST_MOVES = 3;
/** What a move is expected to cost beside its arc's score, since the relation is scored only afterwards. */
const MOVE_COST = 0.5;

/** Where a tag and a relation disagree, the tree is what users came for, so the tag gives way more easily. */
const TAG_WEIGHT = 0.4;

/** A sentence's labels of one kind. */
export interface Labels {
  /** Relations are without their subtypes. */
  names: string[];
  /** [words, labels] */
  scores: Float32Array;
  /** Each word's label. */
  chosen: number[];
}

interface Option {
  cost: number;
  word: number;
  take(): void;
}

export class RuleDecoder {
  /** The labels and the heads that each word has given up. */
  private readonly excluded = { relation: new Map<number, Set<string>>(), tag: new Map<number, Set<string>>() };
  private readonly left = new Map<number, number[]>();
  private moved: number[] = [];

  constructor(
    /** Changed in place, as are the labels. */
    private readonly tree: Tree,
    private readonly arcs: BandScores,
    private readonly labels: Record<"relation" | "tag", Labels>,
  ) {}

  /** `relationScores` gives the scores of the relations under the tree's present heads. */
  async decode(relationScores: () => Promise<Float32Array>): Promise<void> {
    for (let changed = true; changed; ) {
      const touched = new Set<number>();
      for (const remedies of violations(this.tree)) {
        // An earlier change may have ended this violation too.
        if (remedies.some(({ word }) => touched.has(word))) continue;
        const [best] = remedies.flatMap((remedy) => this.optionFor(remedy) ?? []).sort((a, b) => a.cost - b.cost);
        best?.take();
        if (best) touched.add(best.word);
      }
      changed = touched.size > 0;
      if (this.moved.length === 0) continue;
      this.labels.relation.scores = await relationScores();
      for (const word of this.moved) this.optionFor({ word, change: "relation", accepts: () => true })?.take();
      this.moved = [];
    }
  }

  private optionFor(remedy: Remedy): Option | undefined {
    const { word } = remedy;
    if (remedy.change !== "tag" && this.tree.heads[word] < 0) return undefined;
    return remedy.change === "head"
      ? this.move(word, remedy.accepts)
      : this.relabel(word, remedy.change, remedy.accepts);
  }

  private relabel(word: number, kind: "relation" | "tag", accepts: (label: string) => boolean): Option | undefined {
    const { names, scores, chosen } = this.labels[kind];
    const scoreOf = (label: number): number => scores[word * names.length + label];
    const earlier = this.excluded[kind].get(word) ?? new Set<string>();
    let best = -1;
    names.forEach((name, label) => {
      if (name === "root" || earlier.has(name) || !accepts(name) || scoreOf(label) === -Infinity) return;
      if (best < 0 || scoreOf(label) > scoreOf(best)) best = label;
    });
    if (best < 0) return undefined;
    const take = (): void => {
      // `dep` breaks no rule by itself, so it stays as a last resort.
      if (names[best] !== names[chosen[word]] && names[chosen[word]] !== "dep")
        this.excluded[kind].set(word, earlier.add(names[chosen[word]]));
      chosen[word] = best;
      this.tree[kind === "tag" ? "tags" : "relations"][word] = names[best];
    };
    return { word, take, cost: (kind === "tag" ? TAG_WEIGHT : 1) * (scoreOf(chosen[word]) - scoreOf(best)) };
  }

  private move(word: number, accepts: (head: number) => boolean): Option | undefined {
    const { heads, relations } = this.tree;
    const { band, scores } = this.arcs;
    const earlier = [...(this.left.get(word) ?? []), heads[word]];
    if (earlier.length > MOST_MOVES) return undefined;
    const scoreOf = (head: number): number => scores[word * (2 * band + 1) + band + head - word];
    const isBelow = (other: number): boolean => {
      let above = other;
      while (above >= 0 && above !== word) above = heads[above];
      return above === word;
    };
    const from = Math.max(word - band, 0);
    const best = Array.from({ length: Math.min(word + band + 1, heads.length) - from }, (_, at) => from + at)
      .sort((a, b) => scoreOf(b) - scoreOf(a))
      .find((head) => !earlier.includes(head) && !isBelow(head) && accepts(head));
    if (best === undefined) return undefined;
    const take = (): void => {
      this.left.set(word, earlier);
      heads[word] = best;
      if (relations[word] !== "punct") this.moved.push(word);
    };
    return { word, take, cost: scoreOf(heads[word]) - scoreOf(best) + MOVE_COST };
  }
}
