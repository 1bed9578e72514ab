import { Tokenizer } from "@huggingface/tokenizers";
import { normalize, shapeOf, UNSPACED_SHAPE } from "./forms.ts";

/** A token as the model reads it. */
export interface Spelling {
  /** The normalised form. */
  letters: string;
  shape: number;
  pieces: number[];
  /** How many letters have been covered by the end of each piece. */
  reach: number[];
}

const MOST_CACHED = 100_000;
/** A longer token is read as its two ends. */
const MOST_LETTERS = 32;
const MOST_PIECES = 12;
const WORD_START = "\u2581";

/** Cuts tokens into a tokenizer's subword pieces, one token at a time, so that offsets are never lost. */
export class Speller {
  private readonly tokenizer: Tokenizer;
  private readonly unknown: number;
  private readonly caches = [new Map<string, Spelling>(), new Map<string, Spelling>()];
  /** Whether it is a unigram tokenizer, whose pieces may cover several graphemes of an unspaced script. */
  readonly spansGraphemes: boolean;

  constructor(definition: object) {
    this.tokenizer = new Tokenizer(definition, {});
    this.unknown = this.tokenizer.model?.unk_token_id ?? 0;
    this.spansGraphemes = Array.isArray((definition as { model?: { vocab?: unknown } }).model?.vocab);
  }

  spell(form: string, afterSpace: boolean): Spelling {
    const cache = this.caches[Number(afterSpace)];
    let spelling = cache.get(form);
    if (spelling === undefined) {
      const short =
        form.length > 4 * MOST_LETTERS ? form.slice(0, 2 * MOST_LETTERS) + form.slice(-2 * MOST_LETTERS) : form;
      let letters = normalize(short);
      if (letters.length > MOST_LETTERS) letters = letters.slice(0, MOST_LETTERS - 8) + letters.slice(-8);
      const shape = shapeOf(short);
      const { pieces, reach } = this.cut(letters, afterSpace && shape !== UNSPACED_SHAPE);
      for (const list of [pieces, reach]) list.splice(MOST_PIECES - 2, list.length - MOST_PIECES);
      spelling = { letters: detach(letters), shape, pieces, reach };
      if (cache.size >= MOST_CACHED) cache.clear();
      if (short === form) cache.set(detach(form), spelling);
    }
    return spelling;
  }

  /** The pieces of normalised letters: never none. */
  cut(letters: string, afterSpace: boolean): Pick<Spelling, "pieces" | "reach"> {
    const { model } = this.tokenizer;
    const names =
      model && this.spansGraphemes
        ? model.encode([afterSpace ? WORD_START + letters : letters])
        : this.tokenizer.tokenize(letters);
    const pieces: number[] = [];
    const reach: number[] = [];
    let covered = 0;
    for (const name of names) {
      const length = name.length - (name.startsWith("##") && !this.spansGraphemes ? 2 : Number(name[0] === WORD_START));
      // A word start alone says nothing that the gap before the token does not.
      if (length === 0) continue;
      covered = Math.min(covered + length, letters.length);
      pieces.push(this.tokenizer.token_to_id(name) ?? this.unknown);
      reach.push(covered);
    }
    if (pieces.length === 0) return { pieces: [this.unknown], reach: [letters.length] };
    reach[reach.length - 1] = letters.length;
    return { pieces, reach };
  }
}

/** A long slice keeps its whole source alive; a cached one must not. */
function detach(slice: string): string {
  return slice.length < 13 ? slice : [...slice].join("");
}
