import pMap from "p-map";
import { applyCondition, type Condition } from "../document/conditions.ts";
import type { Document } from "../document/document.ts";
import { InputError } from "../errors.ts";
import type { Documents } from "../formats/documents.ts";
import type { Segmenter } from "./baselines.ts";
import { goldDocuments, RUN } from "./gold.ts";
import { type BoundaryScores, countBoundaries, findMisses, type Miss, scoreBoundaries } from "./metrics/boundaries.ts";

/** Overlapping calls let a model use all of its threads. */
export const IN_FLIGHT = 16;

export interface BoundaryResult extends BoundaryScores {
  system: string;
  /** `given` is the gold text as it is. */
  condition: Condition | "given";
  errors?: Miss[];
}

export interface GoldOptions {
  condition?: Condition;
  /** Joins all sentences in runs of this many. */
  run?: number;
}

/** Gold documents as systems see them: in runs where need be, under a condition, and none empty. */
export async function* prepareGold(
  documents: Documents,
  { condition, run }: GoldOptions = {},
): AsyncGenerator<Document> {
  let empty = true;
  for await (const document of goldDocuments(documents, run)) {
    const derived = condition ? applyCondition(document, condition) : document;
    if (derived.sentences.length === 0) continue;
    empty = false;
    yield derived;
  }
  if (empty) throw new InputError("the gold data has no sentences");
}

/** All the gold documents, for running systems on. A corpus that calls each sentence a document is joined in runs. */
export async function loadGold(documents: Documents, { condition, run }: GoldOptions = {}): Promise<Document[]> {
  const given: Document[] = [];
  for await (const document of documents) given.push(document);
  const single = given.length > RUN && given.every(({ sentences }) => sentences.length <= 1);
  const gold: Document[] = [];
  for await (const document of prepareGold(given, { condition, run: run ?? (single ? RUN : undefined) }))
    gold.push(document);
  return gold;
}

/** Each document's sentence ends by a segmenter. */
export function runSegmenter(documents: Document[], segmenter: Segmenter): Promise<number[][]> {
  return pMap(documents, ({ text }) => segmenter(text), { concurrency: IN_FLIGHT });
}

/** Runs a segmenter on gold documents, and scores its boundaries. */
export async function evaluateSegmenter(
  documents: Document[],
  segmenter: Segmenter,
  { errors = false } = {},
): Promise<BoundaryScores & { errors?: Miss[] }> {
  const ends = await runSegmenter(documents, segmenter);
  return {
    ...scoreBoundaries(documents.map((document, i) => countBoundaries(document, ends[i]))),
    ...(errors && { errors: documents.flatMap((document, i) => findMisses(document, ends[i])) }),
  };
}
