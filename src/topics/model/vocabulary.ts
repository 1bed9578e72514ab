import * as z from "zod";
import { Unigram } from "../../text/unigram.ts";
import { type Run, stem } from "../lexical/words.ts";

export const WORD_START = "\u2581";
/** The row of a character that no piece covers. Its vector is zero. */
export const UNKNOWN = 0;

export const vocabularyFile = z.object({
  /** Subword pieces in lower case, each with its unigram score. The first is `UNKNOWN`. */
  pieces: z.array(z.tuple([z.string(), z.number()])).min(1),
  /** The stems of common words that are several pieces, whose meanings would not add up to the word's. */
  stems: z.array(z.string()),
});

export type VocabularyFile = z.output<typeof vocabularyFile>;

/** Finds text in the table of meanings, which has a row for each piece and then one for each stem. */
export class Vocabulary {
  readonly size: number;
  private readonly unigram: Unigram;
  private readonly stems: Map<string, number>;

  constructor({ pieces, stems }: VocabularyFile) {
    this.size = pieces.length + stems.length;
    this.unigram = new Unigram({ vocab: pieces, unk_id: UNKNOWN });
    this.stems = new Map(stems.map((text, at) => [text, pieces.length + at]));
  }

  rowsOf({ letters, unspaced }: Run): number[] {
    const cut = this.unigram.encode(unspaced ? letters : WORD_START + letters).ids;
    const pieces = cut.filter((piece) => piece !== UNKNOWN);
    const whole = unspaced || cut.length < 2 ? undefined : this.stems.get(stem(letters));
    return whole === undefined ? pieces : [whole];
  }
}
