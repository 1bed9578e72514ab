/** One window's arrays, under the names that scripts/trainer/objective.py reads. */

import { isChineseComma } from "../../document/commas.ts";
import type { Manifest } from "../../model/folder/manifest.ts";
import { splitInputs, windowOf } from "../../model/network/features.ts";
import { cutIntoPieces, type Sequence } from "../../model/network/sequence.ts";
import {
  CUT_SLOTS,
  cutOfSlot,
  lettersOf,
  Position,
  positionOf,
  type WordPlace,
  wordInputs,
} from "../../model/words/places.ts";
import { LANGUAGE_SCORES, taggerInputs } from "../../model/words/tagger.ts";
import { UNSPACED_SHAPE } from "../../text/forms.ts";
import type { PieceTokenizer } from "../../text/pieces.ts";
import { Gap, tokenize } from "../../text/tokens.ts";
import { type Marked, type MarkedWord, NOT_ASKED, UNKNOWN } from "../data/marked.ts";

export type Example = Record<string, ArrayLike<number>>;

/** Marked tokens, and how their ends lie in their paragraph. */
export interface Excerpt {
  tokens: Marked[];
  opens: boolean;
  closes: boolean;
}

export const WORD_TASKS = ["links", "cuts", "heads", "relations", "tags"];

const indexed = (labels: string[] = []): Map<string | undefined, number> =>
  new Map(labels.map((label, at) => [label, at]));

export class ExampleBuilder {
  private readonly xpos: Map<string | undefined, number>;
  private readonly feats: Map<string | undefined, number>;
  /** The tokens with which the model's contractions begin. No other is asked whether it is one. */
  private readonly openers: Set<string>;

  constructor(
    readonly tokenizer: PieceTokenizer,
    private readonly manifest: Manifest,
    /** The weights of the losses. If none of the word stage's counts, its inputs are left out. */
    private readonly weights: Record<string, number> = {},
  ) {
    [this.xpos, this.feats] = [indexed(manifest.xpos), indexed(manifest.feats)];
    this.openers = new Set(Object.keys(manifest.contractions ?? {}).map((key) => key.slice(0, tokenize(key).ends[0])));
  }

  sequenceOf({ tokens, opens, closes }: Excerpt): Sequence {
    const gaps = tokens.map((token) => token.gap);
    if (closes) gaps[gaps.length - 1] = Gap.paragraph;
    return cutIntoPieces(this.tokenizer, { forms: tokens.map((token) => token.form), gaps, opens });
  }

  /** The encoder's inputs alone. */
  inputs(sequence: Sequence): Example {
    return { ...windowOf(sequence, 0, sequence.forms.length, this.manifest.edges) };
  }

  build(excerpt: Excerpt, hidesSentences: boolean): Example {
    const { tokens } = excerpt;
    const sequence = this.sequenceOf(excerpt);
    const isChinese = sequence.shapes.includes(UNSPACED_SHAPE);
    // The last gap is a paragraph's end, or has no context after it: neither is ever asked about.
    const butLast = (label: (token: Marked) => number): number[] =>
      tokens.map((token, t) => (t < tokens.length - 1 ? label(token) : NOT_ASKED));
    const hasWords =
      WORD_TASKS.some((task) => this.weights[task] !== 0) && tokens.some((token) => token.words.length > 0);
    return {
      ...this.inputs(sequence),
      boundaries: butLast((token) => token.boundary),
      commas: butLast((token) => (isChinese && isChineseComma(token.form) ? token.comma : NOT_ASKED)),
      marks: excerpt.closes ? tokens.map((token) => token.mark) : butLast((token) => token.mark),
      cases: tokens.map((token) => token.letterCase),
      flatLabels: tokens.map((token) => this.relation(token.flatLabel)),
      ...(hasWords && {
        tokens: splitInputs(sequence, 0, tokens.length, 1),
        tokenPieces: sequence.tokens.map(({ pieces }) => pieces[0]),
        links: butLast((token) => (token.gap === Gap.none ? token.link : UNKNOWN)),
        cuts: tokens.flatMap((token, t) => cutLabels(token, sequence.tokens[t].letters.length)),
        contractions: tokens.map(({ words }, t) =>
          words.length > 0 && this.openers.has(sequence.tokens[t].letters.toLowerCase())
            ? Number(words[0].isContracted)
            : NOT_ASKED,
        ),
        ...(tokens.some(({ words }) => words[0]?.head) && this.words(excerpt, sequence, hidesSentences)),
      }),
    };
  }

  private relation(label?: string): number {
    if (label === undefined) return UNKNOWN;
    const exact = this.manifest.relations.indexOf(label);
    return exact >= 0 ? exact : this.manifest.relations.indexOf(label.split(":")[0]);
  }

  private words({ tokens, opens, closes }: Excerpt, sequence: Sequence, hidesSentences: boolean): Example {
    const indices = new Map<MarkedWord | undefined, number>();
    const words: MarkedWord[] = [];
    const places: WordPlace[] = [];
    const sentences: number[] = [];
    let sentence = 0;
    tokens.forEach((token, t) => {
      for (const word of token.words) {
        if (!indices.has(word)) {
          indices.set(word, words.push(word) - 1);
          places.push({
            first: t,
            last: t,
            from: word.opener === token ? word.from : 0,
            to: Infinity,
            form: word.form,
          });
          sentences.push(sentence);
        }
        Object.assign(places[indices.get(word) as number], { last: t, to: word.closer === token ? word.to : Infinity });
      }
      if (token.boundary === 1) sentence++;
    });
    const positions = sentences.map((own, w) => {
      const isFirst = w === 0 ? opens : sentences[w - 1] !== own;
      const isLast = w === words.length - 1 ? closes : sentences[w + 1] !== own;
      return hidesSentences ? Position.unknown : positionOf(isFirst, isLast);
    });
    const { words: inputs, own } = wordInputs(this.tokenizer, sequence, places, positions, 1);
    const heads = words.map((word) => indices.get(word.head) ?? UNKNOWN);
    return {
      words: inputs,
      wordPieces: own,
      sentences: hidesSentences ? sentences.map(() => 0) : sentences,
      heads,
      relations: words.map((word, w) => (heads[w] === UNKNOWN ? UNKNOWN : this.relation(word.relation))),
      tags: words.map((word) => this.manifest.tags.indexOf(word.tag)),
      ...(this.manifest.xpos && {
        neighbours: taggerInputs(
          places.map((place) => lettersOf(sequence, place)),
          heads.map((head, w) => (head === UNKNOWN ? w : head)),
          words.map(({ relation }) => relation),
          sentences,
        ),
        xpos: words.map(({ xpos }) => this.xpos.get(xpos) ?? UNKNOWN),
        feats: words.map(({ feats }) => this.feats.get(feats) ?? UNKNOWN),
        analysed: words.flatMap(({ isAnalysed }) =>
          Array(LANGUAGE_SCORES).fill(isAnalysed === undefined ? UNKNOWN : Number(isAnalysed)),
        ),
      }),
    };
  }
}

function cutLabels(token: Marked, length: number): number[] {
  return Array.from({ length: CUT_SLOTS }, (_, slot) => {
    const cut = cutOfSlot(slot, length);
    if (cut === 0 || token.words.length === 0) return NOT_ASKED;
    return Number(token.words.some((word) => word.opener === token && word.from === cut));
  });
}
