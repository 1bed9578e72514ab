/** XPOS and features, from a graph that reads each word beside its neighbours in the sentence and in the tree. */
import type { Manifest } from "../folder/manifest.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { LETTERS_EACH_END, letterInputs } from "../network/features.ts";
import type { Encoded, Network } from "../network/network.ts";
import { lettersOf, type WordPlace } from "./places.ts";
import type { WordScores } from "./scores.ts";

export const NEIGHBOURS = 4;
export const TAGGER_INPUTS = NEIGHBOURS + 2 * LETTERS_EACH_END;
/** The last scores of a word say whether its language has lemmas and features: one by its context, one by itself. */
export const LANGUAGE_SCORES = 2;
/** A verb agrees with a subject that may belong to its head, as with an auxiliary, or to its head's head. */
const SUBJECT_REACH = 3;
/** A UPOS tag that the parser scores this far below its best is not weighed against XPOS and features. */
const TAG_BEAM = 7;

/**
 * [words, TAGGER_INPUTS]: the previous and the next word, the head and the subject, and the letters at both ends. A word
 * that lacks a neighbour stands in for it, and so is its own head under the root. `sentences` numbers each word's.
 */
export function taggerInputs(
  letters: string[],
  heads: ArrayLike<number>,
  relations: string[],
  sentences: number[],
): Int32Array {
  const subjects = new Map<number, number>();
  relations.forEach((relation, w) => {
    if (/^(nsubj|csubj|SBJ)/.test(relation)) subjects.set(heads[w], w);
  });
  const inputs = new Int32Array(TAGGER_INPUTS * letters.length);
  for (let w = 0, at = 0; w < letters.length; w++, at += TAGGER_INPUTS) {
    let clause = w;
    for (let step = 1; step < SUBJECT_REACH && !subjects.has(clause); step++) clause = heads[clause];
    inputs[at] = sentences[w - 1] === sentences[w] ? w - 1 : w;
    inputs[at + 1] = sentences[w + 1] === sentences[w] ? w + 1 : w;
    inputs[at + 2] = heads[w];
    inputs[at + 3] = subjects.get(clause) ?? w;
    letterInputs(letters[w].toLowerCase(), inputs, at + NEIGHBOURS);
  }
  return inputs;
}

const COLUMNS = new WeakMap<Lexicon, Int32Array[]>();

/** For each UPOS tag, the columns of the tagger's scores that go together: an XPOS, then features, then the next pair. */
function analysisColumns({ tags, xpos = [], feats = [] }: Manifest, lexicon: Lexicon): Int32Array[] {
  const columnsOf = (analysis: string): number[] => {
    const [tag, features] = analysis.split("\t");
    return [xpos.indexOf(tag), xpos.length + feats.indexOf(features)];
  };
  if (!COLUMNS.has(lexicon))
    COLUMNS.set(
      lexicon,
      tags.map((tag) => Int32Array.from(lexicon.stored.analyses[tag].flatMap(columnsOf))),
    );
  return COLUMNS.get(lexicon) as Int32Array[];
}

/** The tagger's scores for some words. UPOS, XPOS and features are chosen together, among those that were seen together. */
export class Morphology {
  private readonly width: number;

  private constructor(
    private readonly manifest: Manifest,
    private readonly columns: Int32Array[],
    /** [words, XPOS + features + LANGUAGE_SCORES] */
    private readonly scores: Float32Array,
  ) {
    this.width = (manifest.xpos as string[]).length + (manifest.feats as string[]).length + LANGUAGE_SCORES;
  }

  /** `heads` are rows among all the words, as the labeler takes them. */
  static async of(
    network: Network,
    { sequence, vectors }: Encoded,
    sentences: WordPlace[][],
    scores: WordScores,
    heads: number[],
    relations: string[],
  ): Promise<Morphology> {
    const { width, label } = network.manifest.network;
    const letters = sentences.flat().map((place) => lettersOf(sequence, place));
    const ends = new Float32Array(2 * width * letters.length);
    for (let end = 0; end < scores.ends.length; end++)
      ends.set(vectors.subarray(scores.ends[end] * width, (scores.ends[end] + 1) * width), end * width);
    const { outputs } = await network.graphs.runBatched("tagger", {
      ends: [ends, 2 * width],
      own: [scores.firstPieces, 1],
      labelling: [scores.labelling, 2 * label],
      words: [
        taggerInputs(
          letters,
          heads,
          relations,
          sentences.flatMap((words, s) => words.map(() => s)),
        ),
        TAGGER_INPUTS,
      ],
    });
    return new Morphology(
      network.manifest,
      analysisColumns(network.manifest, (await network.lexicon()) as Lexicon),
      outputs.scores,
    );
  }

  /** Where the best pair of a tag's columns begins. */
  private bestPair(word: number, tag: number): number {
    let [best, top] = [0, -Infinity];
    for (let pair = 0; pair < this.columns[tag].length; pair += 2) {
      const score = this.scoreOf(word, tag, pair);
      if (score > top) [best, top] = [pair, score];
    }
    return best;
  }

  private scoreOf(word: number, tag: number, pair: number): number {
    const [columns, row] = [this.columns[tag], word * this.width];
    return this.scores[row + columns[pair]] + this.scores[row + columns[pair + 1]];
  }

  /** Whether the sentence of words `from` to `to` is in a language that the tagger has learnt. */
  isAnalysed(from: number, to: number): boolean {
    let sum = 0;
    for (let word = from; word < to; word++)
      for (let last = 1; last <= LANGUAGE_SCORES; last++) sum += this.scores[(word + 1) * this.width - last];
    return sum > 0;
  }

  /** Lowers the scores of a word's likely UPOS tags by how much worse their analyses are than that of the likeliest. */
  weighTags(word: number, tags: Float32Array, best: number): void {
    let baseline: number | undefined;
    for (let tag = 0; tag < tags.length; tag++) {
      if (tag === best || tags[tag] < tags[best] - TAG_BEAM) continue;
      baseline ??= this.scoreOf(word, best, this.bestPair(word, best));
      tags[tag] += (this.scoreOf(word, tag, this.bestPair(word, tag)) - baseline) / 2;
    }
  }

  analysisOf(word: number, tag: number): [xpos: string, feats: string] {
    const { xpos = [], feats = [] } = this.manifest;
    const pair = this.bestPair(word, tag);
    return [xpos[this.columns[tag][pair]], feats[this.columns[tag][pair + 1] - xpos.length]];
  }
}
