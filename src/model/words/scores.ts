/** The biaffine scores of the arcs between words. */
import type { BandScores } from "../../tree/spanning.ts";
import type { Encoded, Network } from "../network/network.ts";
import { Position, positionOf, type WordPlace, wordInputs } from "./places.ts";

/** A word's head is at most this far from it, or the root. */
const BAND = 128;
/** More words than a window holds are scored in steps, with a band of context on both sides. */
const WINDOW = 4 * BAND;

export interface WordScores {
  /** For each sentence. */
  arcs: BandScores[];
  /** [words, tags] */
  tags: Float32Array;
  /** [words, 2 * label]: each word's vectors as a dependent and as a head, from which relations are scored. */
  labelling: Float32Array;
  /** [words, 2]: the rows of the encoder's vectors at which each word begins and ends. */
  ends: Int32Array;
  /** Each word's first piece, when it is cut on its own. */
  firstPieces: Int32Array;
}

function concatenated(parts: Float32Array[]): Float32Array {
  if (parts.length === 1) return parts[0];
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Scores consecutive sentences. With `hidesBoundaries`, the network is not told where they begin and end. */
export async function scoreWords(
  network: Network,
  { sequence, vectors }: Encoded,
  sentences: WordPlace[][],
  hidesBoundaries = false,
): Promise<WordScores> {
  const places: WordPlace[] = [];
  const positions: number[] = [];
  for (const words of sentences) {
    words.forEach((word, w) => {
      places.push(word);
      positions.push(hidesBoundaries ? Position.unknown : positionOf(w === 0, w === words.length - 1));
    });
  }
  const { manifest, tokenizer } = network;
  const { width } = manifest.network;
  const parts: Record<"tags" | "labelling", Float32Array[]> = { tags: [], labelling: [] };
  const [ends, firstPieces] = [new Int32Array(2 * places.length), new Int32Array(places.length)];
  const step = places.length <= WINDOW ? WINDOW : WINDOW - 2 * BAND;
  const windows: { from: number; column: number; columns: number; scores: Float32Array }[] = [];
  for (let start = 0; start < places.length; start += step) {
    const end = Math.min(start + step, places.length);
    const [from, to] = [Math.max(start - BAND, 0), Math.min(end + BAND, places.length)];
    const firstPiece = sequence.first[places[from].first];
    const { words, own } = wordInputs(
      tokenizer,
      sequence,
      places.slice(from, to),
      positions.slice(from, to),
      -firstPiece,
    );
    for (let w = start; w < end; w++) {
      ends[2 * w] = words[4 * (w - from)] + firstPiece + 1;
      ends[2 * w + 1] = words[4 * (w - from) + 1] + firstPiece + 1;
      firstPieces[w] = own[2 * (w - from)];
    }
    const { outputs, column } = await network.graphs.runBatched("parser", {
      vectors: [vectors.subarray((firstPiece + 1) * width, (sequence.last[places[to - 1].last] + 2) * width), width],
      words: [words, 4],
      own: [own, 2],
    });
    for (const name of ["tags", "labelling"] as const) {
      const columns = outputs[name].length / (to - from);
      parts[name].push(outputs[name].subarray((start - from) * columns, (end - from) * columns));
    }
    windows.push({ from, column, columns: outputs.scores.length / (to - from), scores: outputs.scores });
  }

  let next = 0;
  const arcs = sentences.map(({ length }): BandScores => {
    const [from, to] = [next, next + length];
    next = to;
    const band = Math.min(BAND, to - from - 1);
    const scores = new Float32Array((to - from) * (2 * band + 1));
    for (let word = from; word < to; word++) {
      const window = windows[Math.floor(word / step)];
      const source = (word - window.from) * window.columns + window.column - window.from;
      const target = (word - from) * (2 * band + 1) + band - word;
      const last = Math.min(word + band, to - 1);
      for (let head = Math.max(word - band, from); head <= last; head++)
        scores[target + head] = window.scores[source + head];
    }
    return { size: to - from, band, scores };
  });
  return { arcs, tags: concatenated(parts.tags), labelling: concatenated(parts.labelling), ends, firstPieces };
}
