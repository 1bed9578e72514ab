import { Tokenizer } from "@huggingface/tokenizers";
import { normalize, shapeOf, UNSPACED_SHAPE } from "./forms.ts";
import { Unigram, type UnigramDefinition } from "./unigram.ts";

/** A token as the model reads it. */
export interface TokenPieces {
  /** The normalised form. */
  letters: string;
  shape: number;
  pieces: number[];
  /** Where each piece ends among the letters. */
  ends: number[];
}

const MOST_CACHED = 50_000;
/** A longer token is read as its two ends. */
const MOST_LETTERS = 32;
const MOST_PIECES = 12;
const WORD_START = "\u2581";

/** Cuts tokens into a tokenizer's subword pieces, one token at a time, so that offsets are never lost. */
export class PieceTokenizer {
  private readonly tokenizer: Tokenizer | Unigram;
  private readonly unknown: number;
  private readonly caches = [new Map<string, TokenPieces>(), new Map<string, TokenPieces>()];
  /** Whether it is a unigram tokenizer, whose pieces may cover several graphemes of an unspaced script. */
  readonly spansGraphemes: boolean;

  constructor(definition: object) {
    const { model } = definition as { model?: UnigramDefinition };
    this.spansGraphemes = Array.isArray(model?.vocab);
    this.tokenizer = model && this.spansGraphemes ? new Unigram(model) : new Tokenizer(definition, {});
    this.unknown = (this.tokenizer instanceof Unigram ? model?.unk_id : this.tokenizer.model?.unk_token_id) ?? 0;
  }

  /** The pieces of one token, which are cached. */
  piecesOf(form: string, afterSpace: boolean): TokenPieces {
    const cache = this.caches[Number(afterSpace)];
    let token = cache.get(form);
    if (token === undefined) {
      const short =
        form.length > 4 * MOST_LETTERS ? form.slice(0, 2 * MOST_LETTERS) + form.slice(-2 * MOST_LETTERS) : form;
      let letters = normalize(short);
      if (letters.length > MOST_LETTERS) letters = letters.slice(0, MOST_LETTERS - 8) + letters.slice(-8);
      const shape = shapeOf(short);
      const { pieces, ends } = this.cut(letters, afterSpace && shape !== UNSPACED_SHAPE);
      const key = detach(short);
      token = { letters: letters === key ? key : detach(letters), shape, pieces: trimmed(pieces), ends: trimmed(ends) };
      if (cache.size >= MOST_CACHED) cache.clear();
      if (short === form) cache.set(key, token);
    }
    return token;
  }

  /** The pieces of normalised letters: never none. */
  cut(letters: string, afterSpace: boolean): Pick<TokenPieces, "pieces" | "ends"> {
    const pieces: number[] = [];
    const ends: number[] = [];
    let covered = 0;
    const add = (piece: number, length: number): void => {
      // A piece that is only the word-start marker is dropped: the network is told of spaces anyway.
      if (length === 0) return;
      covered = Math.min(covered + length, letters.length);
      pieces.push(piece);
      ends.push(covered);
    };
    const { tokenizer } = this;
    if (tokenizer instanceof Unigram) {
      const text = afterSpace ? WORD_START + letters : letters;
      const { ids, ends: offsets } = tokenizer.encode(text);
      for (let p = 0, start = 0; p < ids.length; start = offsets[p++])
        add(ids[p], offsets[p] - start - Number(text[start] === WORD_START));
    } else {
      for (const name of tokenizer.tokenize(letters)) {
        const marker = name.startsWith("##") ? 2 : Number(name[0] === WORD_START);
        add(tokenizer.token_to_id(name) ?? this.unknown, name.length - marker);
      }
    }
    if (pieces.length === 0) return { pieces: [this.unknown], ends: [letters.length] };
    ends[ends.length - 1] = letters.length;
    return { pieces, ends };
  }
}

/** A copy with no spare room, and without the middle of a long token. */
function trimmed(list: number[]): number[] {
  return list.toSpliced(MOST_PIECES - 2, list.length - MOST_PIECES);
}

/** V8 keeps the whole source of a slice of 13 or more characters alive, so a cached string is copied. */
function detach(slice: string): string {
  return slice.length < 13 ? slice : [...slice].join("");
}
