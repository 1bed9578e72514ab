import { InputError } from "../../errors.ts";
import { PieceTokenizer } from "../../text/pieces.ts";
import { Gap, tokenize } from "../../text/tokens.ts";
import { type Corpus, textOf } from "../data/corpus.ts";

/** The parts of tokenizer.json that pruning touches. */
export interface TokenizerDefinition {
  model: { type?: string; vocab: [string, number][] | Record<string, number> };
  added_tokens: { id: number; content: string }[];
}

const MOST_CHARACTERS_COUNTED = 3_000_000;

/** How often each piece occurs in each corpus, as a share of that corpus, summed by the corpora's weights. */
function usage(definition: TokenizerDefinition, size: number, corpora: Corpus[]): Float64Array {
  const tokenizer = new PieceTokenizer(definition);
  const shares = new Float64Array(size);
  for (const { units, weight } of corpora) {
    const pieces: number[] = [];
    const step = Math.ceil(units.reduce((sum, unit) => sum + textOf(unit).length, 0) / MOST_CHARACTERS_COUNTED);
    for (let u = 0; u < units.length; u += step) {
      const text = textOf(units[u]);
      const { starts, ends, gaps } = tokenize(text);
      starts.forEach((start, t) => {
        pieces.push(...tokenizer.piecesOf(text.slice(start, ends[t]), gaps[t - 1] !== Gap.none).pieces);
      });
    }
    for (const piece of pieces) shares[piece] += weight / pieces.length;
  }
  return shares;
}

/**
 * Cuts a unigram vocabulary down. It keeps every single character and every piece in Arabic or Han letters, and then
 * the pieces that the corpora use most. `rows` gives the kept pieces' old ids.
 */
export function prune(
  definition: TokenizerDefinition,
  size: number,
  corpora: Corpus[],
): { tokenizer: TokenizerDefinition; rows: number[] } {
  const { vocab } = definition.model;
  if (!Array.isArray(vocab)) throw new InputError("--vocabulary prunes only unigram tokenizers, such as XLM-R's");
  const total = corpora.reduce((sum, { weight }) => sum + weight, 0);
  const shares = usage(definition, vocab.length, corpora);
  const added = definition.added_tokens.filter(({ id }) => id < size);
  const merits = vocab.map(([piece, score], id) => {
    if (added.some((token) => token.id === id)) return Infinity;
    if (/^(.|\u2581?([\u0621-\u064a]+|\p{sc=Han}+))$/u.test(piece) && !/^\u2581\p{sc=Han}/u.test(piece)) return 1e9;
    // The tokenizer's own probabilities speak for the languages that the corpora lack.
    return (
      shares[id] / total +
      (/^\u2581?[\p{L}\p{M}\p{N}]+$/u.test(piece) && !/\p{sc=Han}/u.test(piece) ? 0.05 * Math.exp(score) : 0)
    );
  });
  const rows = vocab
    .map((_, id) => id)
    .sort((a, b) => (merits[a] === merits[b] ? a - b : merits[b] - merits[a]))
    .slice(0, size)
    .sort((a, b) => a - b);
  const kept = rows.map((id): [string, number] => [vocab[id][0], Math.round(vocab[id][1] * 100) / 100]);
  // Tokens are normalised before the tokenizer sees them, so its large normalisation table is not needed.
  const tokenizer = {
    ...definition,
    normalizer: null,
    added_tokens: added,
    model: { ...definition.model, vocab: kept },
  };
  return { tokenizer, rows };
}
