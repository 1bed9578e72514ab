/** A baseline that is told the number of topics: a whole sentence encoder's vectors, cut into runs with no training. */
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { normalize } from "../../src/text/forms.ts";
import type { Labelled } from "../../src/topics/input/utterance.ts";
import { addTo, centred, dot } from "../../src/topics/lexical/similarity.ts";
import { toLengths } from "../../src/topics/segments.ts";
import { runPython, SCRIPTS } from "../../src/training/run/python.ts";
import { checksum, SENTENCE_ENCODER } from "../recipe/stages.ts";

const CACHE = ".cache/topics";

/** The vector of every utterance of the documents, by its text. They are kept, since they take minutes. */
export async function encodeAll(documents: Labelled[]): Promise<Map<string, Float32Array>> {
  const texts = [...new Set(documents.flatMap(({ utterances }) => utterances.map(({ text }) => text)))];
  // The encoder knows Arabic without its vowel signs.
  const input = texts.map((text) => `${JSON.stringify(text.split(/\s/).map(normalize).join(" "))}\n`);
  const file = join(CACHE, checksum(SENTENCE_ENCODER, ...input));
  mkdirSync(CACHE, { recursive: true });
  if (!existsSync(file)) await runPython(join(SCRIPTS, "topics", "encode.py"), [SENTENCE_ENCODER, file], { input });
  const all = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
  const size = all.length / texts.length;
  return new Map(texts.map((text, at) => [text, all.subarray(at * size, (at + 1) * size)]));
}

/** The `count` runs of centred unit vectors whose sums are longest together. */
export function longestSums(given: Float32Array[], count: number): number[] {
  const vectors = centred(given).map((vector) => {
    const length = Math.sqrt(dot(vector, vector)) || 1;
    return vector.map((value) => value / length);
  });
  // best[k][b] is the most that k runs reach over the first b vectors, and start[k][b] is where the last of them starts.
  const best = Array.from({ length: count + 1 }, () => new Float64Array(vectors.length + 1).fill(-Infinity));
  const start = best.map(() => new Int32Array(vectors.length + 1));
  best[0][0] = 0;
  for (let b = 1; b <= vectors.length; b++) {
    const total = new Float32Array(vectors[0].length);
    for (let a = b - 1; a >= 0; a--) {
      addTo(total, vectors[a]);
      const length = Math.sqrt(dot(total, total));
      for (let k = 1; k <= count; k++)
        if (best[k - 1][a] + length > best[k][b]) [best[k][b], start[k][b]] = [best[k - 1][a] + length, a];
    }
  }
  const edges = [vectors.length];
  for (let k = count; k > 0; k--) edges.push(start[k][edges[edges.length - 1]]);
  return toLengths(edges, vectors.length);
}
