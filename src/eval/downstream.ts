import pMap from "p-map";
import type { Document, Sentence } from "../document/document.ts";
import { resegment } from "../document/given-tokens.ts";
import { edgeWords, surfaceTokens } from "../document/spacing.ts";
import { TreeScorer, type TreeScores } from "./metrics/trees.ts";
import { IN_FLIGHT } from "./runs.ts";

/** Keeps the given words and sentences, and fills in their trees. */
export type Parser = (sentences: Sentence[]) => Promise<Sentence[]>;

export interface DownstreamResult {
  segmentation: string;
  sentences: number;
  las: number;
  uas: number;
  ls: number;
}

/** The most words that the parser takes as one sentence. A longer one is cut. */
const LONGEST_SENTENCE = 5000;

/** A document's words, without their annotation, in the sentences that end at `ends`. */
function cutWords(document: Document, ends: number[]): Sentence[] {
  const { sentences } = resegment(
    document,
    ends.map((end) => ({ end: document.text.slice(0, end).trimEnd().length })),
  );
  if (sentences.every(({ words }) => words.length <= LONGEST_SENTENCE)) return sentences;
  const shorter = sentences.flatMap((sentence) => {
    const cuts: { end: number }[] = [];
    let done = 0;
    for (const token of surfaceTokens(sentence)) {
      const [first, last] = edgeWords(sentence, token);
      if (last.id - done <= LONGEST_SENTENCE || first.id === 1) continue;
      done = first.id - 1;
      cuts.push({ end: sentence.words[done - 1].end as number });
    }
    return [...cuts, sentence];
  });
  return resegment(document, shorter).sentences;
}

/** Parses the gold words, cut into sentences at each document's `ends`, and scores the trees. */
export async function parseGoldWords(documents: Document[], ends: number[][], parser: Parser): Promise<TreeScores> {
  const parsed = await pMap(documents, (document, i) => parser(cutWords(document, ends[i])), {
    concurrency: IN_FLIGHT,
  });
  const scorer = new TreeScorer();
  for (const [i, { sentences }] of documents.entries()) scorer.add(sentences, parsed[i]);
  return scorer.scores();
}

export const goldEnds = (documents: Document[]): number[][] =>
  documents.map(({ sentences }) => sentences.map(({ end }) => end));

/**
 * What segmentation is worth to a parser: one parser and the same gold words, under no segmentation, under each of
 * the given ones (every document's sentence ends), and under the gold one.
 */
export async function downstream(
  documents: Document[],
  segmentations: Record<string, number[][]>,
  parser: Parser,
): Promise<DownstreamResult[]> {
  const all = [
    ["none", documents.map(() => [])] as const,
    ...Object.entries(segmentations),
    ["gold", goldEnds(documents)] as const,
  ];
  const results: DownstreamResult[] = [];
  for (const [segmentation, ends] of all) {
    const { sentences, las, uas, ls } = await parseGoldWords(documents, ends, parser);
    results.push({ segmentation, sentences: sentences.system, las: las.f1, uas: uas.f1, ls: ls.f1 });
  }
  return results;
}
