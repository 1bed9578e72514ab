import { Tokenizer } from "@huggingface/tokenizers";
import { normalize, shapeOf, UNSPACED_SHAPE } from "./forms.ts";
import { Unigram, type UnigramDefinition } from "./unigram.ts";

/** A token as the model reads it. */
export interface Spelling {
  /** The normalised form. */
  letters: string;
  shape: number;
  pieces: number[];
  /** How many letters have been covered by the end of each piece. */
  reach: number[];
}

const MOST_CACHED = 50_000;
/** A longer token is read as its two ends. */
const MOST_LETTERS = 32;
const MOST_PIECES = 12;
const WORD_START = "\u2581";

/** Cuts tokens into a tokenizer's subword pieces, one token at a time, so that offsets are never lost. */
export class Speller {
  private readonly tokenizer: Tokenizer | Unigram;
  private readonly unknown: number;
  private readonly caches = [new Map<string, Spelling>(), new Map<string, Spelling>()];
  /** Whether it is a unigram tokenizer, whose pieces may cover several graphemes of an unspaced script. */
  readonly spansGraphemes: boolean;

  constructor(definition: object) {
    const { model } = definition as { model?: UnigramDefinition };
    this.spansGraphemes = Array.isArray(model?.vocab);
    this.tokenizer = model && this.spansGraphemes ? new Unigram(model) : new Tokenizer(definition, {});
    this.unknown = (this.tokenizer instanceof Unigram ? model?.unk_id : this.tokenizer.model?.unk_token_id) ?? 0;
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
      const key = detach(short);
      spelling = { letters: letters === key ? key : detach(letters), shape, pieces: kept(pieces), reach: kept(reach) };
      if (cache.size >= MOST_CACHED) cache.clear();
      if (short === form) cache.set(key, spelling);
    }
    return spelling;
  }

  /** The pieces of normalised letters: never none. */
  cut(letters: string, afterSpace: boolean): Pick<Spelling, "pieces" | "reach"> {
    const pieces: number[] = [];
    const reach: number[] = [];
    let covered = 0;
    const add = (piece: number, length: number): void => {
      // A word start alone says nothing that the gap before the token does not.
      if (length === 0) return;
      covered = Math.min(covered + length, letters.length);
      pieces.push(piece);
      reach.push(covered);
    };
    const { tokenizer } = this;
    if (tokenizer instanceof Unigram) {
      const text = afterSpace ? WORD_START + letters : letters;
      const { ids, ends } = tokenizer.encode(text);
      for (let p = 0, start = 0; p < ids.length; start = ends[p++])
        add(ids[p], ends[p] - start - Number(text[start] === WORD_START));
    } else {
      for (const name of tokenizer.tokenize(letters)) {
        const marker = name.startsWith("##") ? 2 : Number(name[0] === WORD_START);
        add(tokenizer.token_to_id(name) ?? this.unknown, name.length - marker);
      }
    }
    if (pieces.length === 0) return { pieces: [this.unknown], reach: [letters.length] };
    reach[reach.length - 1] = letters.length;
    return { pieces, reach };
  }
}

/** A copy with no spare room, and without the middle of a long token. */
function kept(list: number[]): number[] {
  return list.toSpliced(MOST_PIECES - 2, list.length - MOST_PIECES);
}

/** A long slice keeps its whole source alive; a cached one must not. */
function detach(slice: string): string {
  return slice.length < 13 ? slice : [...slice].join("");
}
