/** The word stage: arc scores between words, then a tree for each sentence, with its relations and tags. */
import { type BandScores, decodeSentence } from "../../tree/spanning.ts";
import type { Encoded, Network } from "../network/network.ts";
import { openingOf, type WordPlace, wordInputs } from "./places.ts";
import { argmax } from "./splitter.ts";

/** A word's head is at most this far from it, or the root. */
const BAND = 128;
/** More words than a window holds are scored in steps, with a band of context on both sides. */
const WINDOW = 4 * BAND;

export interface WordScores {
  /** The scores among words `from` to `to`. */
  arcs(from: number, to: number): BandScores;
  tags: Float32Array;
  labelling: Float32Array;
}

function joined(parts: Float32Array[]): Float32Array {
  if (parts.length === 1) return parts[0];
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export async function scoreWords(
  network: Network,
  { spelled, vectors }: Encoded,
  places: WordPlace[],
  openings: Uint8Array,
): Promise<WordScores> {
  const { manifest, speller } = network;
  const { width } = manifest.network;
  const parts: Record<"tags" | "labelling", Float32Array[]> = { tags: [], labelling: [] };
  const step = places.length <= WINDOW ? WINDOW : WINDOW - 2 * BAND;
  const windows: { from: number; column: number; columns: number; scores: Float32Array }[] = [];
  for (let start = 0; start < places.length; start += step) {
    const end = Math.min(start + step, places.length);
    const [from, to] = [Math.max(start - BAND, 0), Math.min(end + BAND, places.length)];
    const firstPiece = spelled.first[places[from].first];
    const { words, own } = wordInputs(
      speller,
      spelled,
      places.slice(from, to),
      openings.subarray(from, to),
      -firstPiece,
    );
    const { outputs, column } = await network.graphs.together("parser", {
      vectors: [vectors.subarray((firstPiece + 1) * width, (spelled.last[places[to - 1].last] + 2) * width), width],
      words: [words, 4],
      own: [own, 2],
    });
    for (const name of ["tags", "labelling"] as const) {
      const columns = outputs[name].length / (to - from);
      parts[name].push(outputs[name].subarray((start - from) * columns, (end - from) * columns));
    }
    windows.push({ from, column, columns: outputs.scores.length / (to - from), scores: outputs.scores });
  }

  const arcs = (from: number, to: number): BandScores => {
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
  };
  return { arcs, tags: joined(parts.tags), labelling: joined(parts.labelling) };
}

/** One sentence's heads, counted from 1, with its relations and tags. */
export interface Analysis {
  heads: number[];
  relations: string[];
  tags: string[];
}

/** Parses consecutive sentences, of the given numbers of words. */
export async function parseSentences(
  network: Network,
  encoded: Encoded,
  places: WordPlace[],
  lengths: number[],
): Promise<Analysis[]> {
  const {
    tags,
    relations,
    network: { label },
  } = network.manifest;
  const openings = new Uint8Array(places.length);
  let at = 0;
  for (const length of lengths) for (let w = 0; w < length; w++) openings[at++] = openingOf(w === 0, w === length - 1);
  const words = await scoreWords(network, encoded, places, openings);

  const chosen = new Int32Array(places.length);
  at = 0;
  const trees = lengths.map((length) => {
    const start = at;
    const heads = Array.from(decodeSentence(words.arcs(start, start + length)));
    for (const head of heads) {
      chosen[at] = head === 0 ? at : start + head - 1;
      at++;
    }
    return { start, heads };
  });
  const { outputs } = await network.graphs.together("labeler", {
    labelling: [words.labelling, 2 * label],
    heads: [chosen, 1],
  });
  const root = relations.indexOf("root");
  return trees.map(({ start, heads }) => ({
    heads,
    relations: heads.map(
      (head, w) =>
        relations[
          head === 0 && root >= 0
            ? root
            : argmax(outputs.scores, (start + w) * relations.length, relations.length, root)
        ],
    ),
    tags: heads.map((_, w) => tags[argmax(words.tags, (start + w) * tags.length, tags.length)]),
  }));
}
