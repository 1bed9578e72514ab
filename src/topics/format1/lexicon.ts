import { isStopWord } from "../lexical/terms.ts";
import { stem, words } from "../lexical/words.ts";
import type { Encoder } from "../methods/sentence-encoder.ts";
import { rarityOf } from "./rarity.ts";

/** What the topic model knows of a word. */
export interface Entry {
  stem: string;
  /** The word itself if it is common, and else a blank. */
  frame: string;
  /** Runs of the stem's characters, which related words and variant spellings share. */
  grams: string[];
  /** How much it can say about a topic, from 0 to 1. */
  weight: number;
  /** The encoder's, of length 1. */
  vector: Float32Array;
}

/** The entries of the words of each text. */
export type Lexicon = (texts: string[]) => Promise<Entry[][]>;

/** A longer utterance is read by its two ends. */
const MOST_WORDS = 300;

const COMMON = 0.55;

function grams(term: string): string[] {
  const size = term >= "\u3000" ? 1 : term >= "\u0590" ? 3 : 4;
  return Array.from({ length: Math.max(1, term.length - size + 1) }, (_, at) => term.slice(at, at + size));
}

/** Looks words up in an encoder and a table of rarity, and remembers about `capacity` of them. */
export function lexicon(encoder: Encoder, rarity: Uint8Array, capacity = 60_000): Lexicon {
  const memory = { entries: new Map<string, Entry>() };
  return async (texts) => {
    if (memory.entries.size > capacity) memory.entries = new Map();
    const { entries } = memory;
    const read = texts.map(words).map((all) => all.toSpliced(MOST_WORDS / 2, Math.max(0, all.length - MOST_WORDS)));
    const unknown = [...new Set(read.flat().filter((word) => !entries.has(word)))];
    for (const [at, vector] of (await encoder.vectors(unknown)).entries()) {
      const [word, length] = [unknown[at], Math.hypot(...vector) || 1];
      const term = stem(word);
      const weight = rarityOf(rarity, term) * (isStopWord(word) ? 0.4 : 1);
      entries.set(word, {
        stem: term,
        frame: weight < COMMON ? word : "_",
        grams: grams(term),
        weight,
        vector: vector.map((value) => value / length),
      });
    }
    return read.map((all) => all.map((word) => entries.get(word) as Entry));
  };
}
