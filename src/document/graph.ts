import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { DirectedGraph } from "graphology";
import type { Document, Sentence, Word } from "./document.ts";

/** A word with the index of its sentence. The root has only a `form`, which is empty. */
export type NodeAttributes = Partial<Word> & { form: string; sentence?: number };
export type EdgeAttributes = { deprel: string };

/** Loaded on first use. It is the file that `import` gives, so that a caller's `instanceof` holds. */
const graphology = (): typeof import("graphology") =>
  createRequire(import.meta.url)(fileURLToPath(import.meta.resolve("graphology")));

/**
 * A sentence's tree, or a document's trees under the artificial root, as a graphology graph with edges from heads to
 * dependents. The root is node "0", and words are "1", "2", ... through the whole document.
 */
export function toGraph(tree: Sentence | Document): DirectedGraph<NodeAttributes, EdgeAttributes> {
  const graph = new (graphology().DirectedGraph)<NodeAttributes, EdgeAttributes>();
  graph.addNode(0, { form: "" });
  for (const [sentence, { words }] of ("sentences" in tree ? tree.sentences : [tree]).entries()) {
    const offset = graph.order - 1;
    for (const word of words) graph.addNode(offset + word.id, { ...word, sentence });
    for (const { id, head, deprel } of words)
      if (head !== null) graph.addEdge(head && offset + head, offset + id, { deprel });
  }
  return graph;
}
