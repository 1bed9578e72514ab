import pMap from "p-map";
import { applyCondition, type Condition, conditionsOf } from "../document/conditions.ts";
import type { Document } from "../document/document.ts";
import type { Documents } from "../formats/documents.ts";
import type { Segmenter } from "./baselines.ts";
import type { CommaScores } from "./commas/compare.ts";
import type { DownstreamResult } from "./downstream.ts";
import { countBoundaries, type DocumentCounts, findMisses, type Miss, scoreBoundaries } from "./metrics/boundaries.ts";
import { hasHeads, hasWords, TreeScorer, type TreeScores } from "./metrics/trees.ts";
import { type BoundaryResult, evaluateSegmenter, type GoldOptions, IN_FLIGHT, prepareGold } from "./runs.ts";
import { SystemText } from "./system-text.ts";

export interface Report {
  boundaries?: BoundaryResult[];
  trees?: TreeScores;
  downstream?: DownstreamResult[];
  commas?: CommaScores;
}

/** A system's output, read alongside the gold documents. */
export interface SystemOutput {
  cover(gold: Document): Promise<{ ends: number[]; sentences?: Document["sentences"] }>;
  finish(): void | Promise<void>;
}

export interface EvaluateOptions extends GoldOptions {
  /** Lists each wrong boundary with the text around it. */
  errors?: boolean;
  /** How messages name the system. */
  file?: string;
}

/** Scores a system's documents against gold ones with the same text, in one pass: boundaries, and trees if both have words. */
export async function evaluate(
  gold: Documents,
  system: Documents | SystemOutput,
  { errors, file, ...options }: EvaluateOptions = {},
): Promise<Report> {
  const output = "cover" in system ? system : new SystemText(system, file);
  const counts: DocumentCounts[] = [];
  const misses: Miss[][] = [];
  let scorer: TreeScorer | undefined = new TreeScorer(file);
  let annotated = false;
  for await (const document of prepareGold(gold, options)) {
    const { ends, sentences } = await output.cover(document);
    counts.push(countBoundaries(document, ends));
    if (errors) misses.push(findMisses(document, ends));
    if (sentences && hasWords(sentences) && hasWords(document.sentences)) scorer?.add(document.sentences, sentences);
    else scorer = undefined;
    annotated ||= hasHeads(document.sentences);
  }
  await output.finish();
  const scores = { ...scoreBoundaries(counts), ...(errors && { errors: misses.flat() }) };
  return {
    boundaries: [{ system: "system", condition: options.condition ?? "given", ...scores }],
    ...(scorer && annotated && { trees: scorer.scores() }),
  };
}

/** Runs segmenters on gold documents under each condition, by default each that the documents allow. */
export async function evaluateSegmenters(
  documents: Document[],
  segmenters: Record<string, Segmenter>,
  { conditions = conditionsOf(documents), errors = false }: { conditions?: Condition[]; errors?: boolean } = {},
): Promise<BoundaryResult[]> {
  const results: BoundaryResult[] = [];
  for (const condition of conditions) {
    const derived = documents
      .map((document) => applyCondition(document, condition))
      .filter(({ sentences }) => sentences.length > 0);
    for (const [system, segmenter] of Object.entries(segmenters)) {
      results.push({ system, condition, ...(await evaluateSegmenter(derived, segmenter, { errors })) });
    }
  }
  return results;
}

/** Parses gold documents from their raw text, and scores the words and trees. */
export async function evaluateParser(
  documents: Document[],
  parse: (text: string) => Promise<Document>,
): Promise<TreeScores> {
  const parsed = await pMap(documents, ({ text }) => parse(text), { concurrency: IN_FLIGHT });
  const scorer = new TreeScorer();
  for (const [i, { sentences }] of documents.entries()) scorer.add(sentences, parsed[i].sentences);
  return scorer.scores();
}
