import pMap from "p-map";
import type { Document } from "../../document/document.ts";
import { hasHeads } from "../../eval/metrics/trees.ts";
import { IN_FLIGHT } from "../../eval/runs.ts";
import { withSilverTrees } from "../../training/data/silver.ts";
import type { StudyContext } from "../context.ts";
import { sum } from "../plan/splits.ts";
import { stage } from "../progress.ts";
import { fingerprint, hashOf } from "../store.ts";

export const lacksTrees = ({ sentences }: Document): boolean => !hasHeads(sentences);

/** The documents, with the model's trees on those that have none. */
export async function withTrees(
  documents: Document[],
  { store, parser, onProgress }: StudyContext,
): Promise<Document[]> {
  const advance = stage(sum(documents.filter(lacksTrees).map(({ text }) => text.length)), 0, onProgress);
  const parse = async (document: Document): Promise<Document> => {
    if (!lacksTrees(document)) return document;
    const key = hashOf("silver", parser.identity, fingerprint([document]));
    const parsed = await store.keep(key, async () => withSilverTrees(document, await parser.open()));
    advance(document.text.length, "silver trees");
    return { ...parsed, id: document.id, genre: document.genre };
  };
  return pMap(documents, parse, { concurrency: IN_FLIGHT });
}
