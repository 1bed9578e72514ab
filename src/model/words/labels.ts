/** The last step of the word stage: what is said of each word once its head is known. */
import type { Analysis } from "../../document/parsed.ts";
import type { Network } from "../network/network.ts";
import type { WordScores } from "./scores.ts";
import { argmax } from "./splitter.ts";

/** Gives the words of consecutive trees their relations and tags. */
export async function labelTrees(network: Network, scores: WordScores, trees: Int32Array[]): Promise<Analysis[]> {
  const { tags, relations, network: sizes } = network.manifest;
  // The graph takes each head as a row among all the words, and a root as its own head.
  const headRows: number[] = [];
  const firstRows = trees.map((heads) => {
    const first = headRows.length;
    for (const head of heads) headRows.push(head === 0 ? headRows.length : first + head - 1);
    return first;
  });
  const { outputs } = await network.graphs.runBatched("labeler", {
    labelling: [scores.labelling, 2 * sizes.label],
    heads: [Int32Array.from(headRows), 1],
  });

  const root = relations.indexOf("root");
  const relationOf = (row: number, head: number): string =>
    relations[head === 0 && root >= 0 ? root : argmax(outputs.scores, row * relations.length, relations.length, root)];
  const tagOf = (row: number): string => tags[argmax(scores.tags, row * tags.length, tags.length)];
  return trees.map((tree, s) => {
    const heads = Array.from(tree);
    return {
      heads,
      relations: heads.map((head, w) => relationOf(firstRows[s] + w, head)),
      tags: heads.map((_, w) => tagOf(firstRows[s] + w)),
    };
  });
}
