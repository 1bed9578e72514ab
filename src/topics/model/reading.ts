import type { Embeddings } from "../../model/network/embeddings.ts";
import type { Utterance } from "../input/utterance.ts";
import { addTo, dot } from "../lexical/similarity.ts";
import { isStopWord } from "../lexical/terms.ts";
import { type Run, runs, stem, wordsOfRun } from "../lexical/words.ts";
import { mapWithPauses } from "../methods/pauses.ts";
import type { Cues } from "./cues.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** What a topic model knows of language. */
export interface Knowledge {
  vocabulary: Vocabulary;
  meanings: Embeddings;
  cues: Cues;
}

/** An utterance as the model reads it. */
export interface Reading extends Utterance {
  /** Its length in words. */
  size: number;
  /** How its meaning differs from the whole document's. */
  meaning: Float32Array;
  /** The stems of its content words, each once, numbered within the document. */
  terms: number[];
  /** The names of the cues in its wording. */
  cues: string[];
}

/** In scripts without spaces. */
const CHARACTERS_A_WORD = 1.6;

export const sizeOf = (all: Run[]): number =>
  all.reduce((total, { letters, unspaced }) => total + (unspaced ? letters.length / CHARACTERS_A_WORD : 1), 0);

/** Centres the meanings, and lets each count by how much its utterance says, so that "yes" moves no topic. */
function centre(readings: Reading[]): void {
  const lengths = readings.map(({ meaning }) => Math.sqrt(dot(meaning, meaning)));
  const weights = lengths.map((length) => Math.sqrt(length));
  const mean = new Float32Array(readings[0].meaning.length);
  const total = weights.reduce((sum, weight) => sum + weight, 1e-9);
  for (const [at, { meaning }] of readings.entries()) {
    const factor = weights[at] / (lengths[at] || 1);
    for (let i = 0; i < meaning.length; i++) meaning[i] *= factor;
    addTo(mean, meaning, 1 / total);
  }
  for (const [at, { meaning }] of readings.entries()) addTo(meaning, mean, -weights[at]);
}

export async function read(
  { vocabulary, meanings, cues }: Knowledge,
  utterances: Utterance[],
  signal?: AbortSignal,
): Promise<Reading[]> {
  const numbers = new Map<string, number>();
  const numberOf = (term: string) => numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
  const known = new Map<string, { rows: number[]; terms: number[] }>();
  const lookUp = (run: Run) => {
    const found = known.get(run.letters) ?? {
      rows: vocabulary.rowsOf(run),
      terms: wordsOfRun(run).flatMap((word) => (isStopWord(word) ? [] : numberOf(stem(word)))),
    };
    if (!run.unspaced) known.set(run.letters, found);
    return found;
  };
  const row = new Float32Array(meanings.size);

  const readOne = (utterance: Utterance): Reading => {
    const all = runs(utterance.text);
    const [meaning, terms] = [new Float32Array(meanings.size), new Set<number>()];
    for (const run of all) {
      const found = lookUp(run);
      for (const piece of found.rows) addTo(meaning, meanings.lookUp([piece], row));
      for (const term of found.terms) terms.add(term);
    }
    return { ...utterance, size: sizeOf(all), meaning, terms: [...terms], cues: cues.find(all) };
  };
  const readings = await mapWithPauses(utterances, readOne, signal);
  centre(readings);
  return readings;
}
