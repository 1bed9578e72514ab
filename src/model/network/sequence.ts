/** From text to the sequence of pieces that a network reads. Training and inference both come through `cutIntoPieces`. */
import { UNSPACED_SHAPE } from "../../text/forms.ts";
import type { PieceTokenizer, TokenPieces } from "../../text/pieces.ts";
import { Gap, tokenize } from "../../text/tokens.ts";

/** Consecutive tokens of one paragraph. The last gap is `Gap.paragraph` if the paragraph ends there. */
export interface Passage {
  forms: string[];
  gaps: ArrayLike<number>;
  /** Whether it begins where its paragraph does. */
  opens: boolean;
}

/** Where a passage's tokens lie in its text. */
export interface Offsets {
  starts: number[];
  ends: number[];
}

/** A passage in pieces. */
export interface Sequence extends Passage {
  /** For each token: how it is cut on its own, and the indices of its first and last piece. */
  tokens: TokenPieces[];
  first: number[];
  last: number[];
  /** For each token: 0 if it has pieces of its own, else its place in a piece that covers several graphemes. */
  slots: number[];
  /** For each piece: its id, its token's shape, and the gap after it. */
  pieces: number[];
  shapes: number[];
  pieceGaps: number[];
}

/** The gap between two pieces of one token. It follows the values of `Gap`. */
const INSIDE_TOKEN = 4;
const LONGEST_GRAPHEME_RUN = 64;

/** The tokens of a text that, unless it is told otherwise, is a whole paragraph. */
export function tokenizePassage(
  { text, opens = true, closes = true }: { text: string; opens?: boolean; closes?: boolean },
  ignoresNewlines = false,
): Passage & Offsets {
  const { starts, ends, gaps: written } = tokenize(text);
  const forms = starts.map((start, t) => text.slice(start, ends[t]));
  const gaps = written.map((gap) => Math.min(gap, ignoresNewlines ? Gap.space : Gap.newline));
  if (closes) gaps[gaps.length - 1] = Gap.paragraph;
  return { forms, gaps, opens, starts, ends };
}

export function cutIntoPieces<Given extends Passage>(tokenizer: PieceTokenizer, passage: Given): Given & Sequence {
  const { forms, gaps } = passage;
  const tokens = forms.map((form, t) => tokenizer.piecesOf(form, t === 0 || gaps[t - 1] !== Gap.none));
  const [first, last, slots, pieces, shapes, pieceGaps]: number[][] = [[], [], [], [], [], []];

  for (let t = 0; t < forms.length; ) {
    const { shape } = tokens[t];
    let end = t + 1;
    let cut: Pick<TokenPieces, "pieces" | "ends"> = tokens[t];
    // In a script without spaces each grapheme is a token, but a piece may cover several, so a run is cut as one.
    if (shape === UNSPACED_SHAPE && tokenizer.spansGraphemes) {
      let letters = tokens[t].letters;
      while (gaps[end - 1] === Gap.none && tokens[end]?.shape === shape && end - t < LONGEST_GRAPHEME_RUN) {
        letters += tokens[end++].letters;
      }
      if (end > t + 1) cut = tokenizer.cut(letters, false);
    }
    const offset = pieces.length;
    for (const piece of cut.pieces) {
      pieces.push(piece);
      shapes.push(shape);
      pieceGaps.push(shape === UNSPACED_SHAPE ? Gap.none : INSIDE_TOKEN);
    }
    pieceGaps[pieces.length - 1] = gaps[end - 1];

    for (let piece = 0, covered = 0, place = 0; t < end; t++) {
      first.push(offset + piece);
      covered += tokens[t].letters.length;
      while (piece < cut.ends.length - 1 && cut.ends[piece] < covered) piece++;
      last.push(offset + piece);
      const endsPiece = cut.ends[piece] <= covered;
      slots.push(endsPiece ? Math.min(place, 3) : 4 + Math.min(place, 3));
      place = endsPiece ? 0 : place + 1;
      if (endsPiece && piece < cut.ends.length - 1) piece++;
    }
  }
  return { tokens, first, last, slots, pieces, shapes, pieceGaps, ...passage };
}

/** Whether a script without spaces comes within a few tokens of this one. */
export function nearUnspaced({ tokens }: Sequence, token: number): boolean {
  return tokens.slice(Math.max(token - 4, 0), token + 5).some(({ shape }) => shape === UNSPACED_SHAPE);
}

/** Tokens `start` to `end`, with about `context` more pieces on each side. */
export function withContext(
  { first, last }: Sequence,
  start: number,
  end: number,
  context: number,
): [from: number, to: number] {
  let [from, to] = [start, end];
  while (from > 0 && first[start] - first[from] < context) from--;
  while (to < first.length && last[to - 1] - last[end - 1] < context) to++;
  return [from, to];
}
