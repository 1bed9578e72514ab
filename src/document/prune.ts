import type { EmptyNode, Sentence, Word } from "./document.ts";
import { DEPS, mapEdges, sortEdges } from "./renumber.ts";

/** For each word, the nearest kept word among itself and its ancestors: 0 if there is none, and -1 if heads are unknown. */
function nearestKept(words: Word[], keep: boolean[]): Int32Array {
  const UNSEEN = -2;
  const nearest = Int32Array.from([0, ...words.map(({ id }) => (keep[id - 1] ? id : UNSEEN))]);
  for (let start = 1; start <= words.length; start++) {
    const path: number[] = [];
    let id = start;
    for (; id > 0 && nearest[id] === UNSEEN; id = words[id - 1].head ?? -1) path.push(id);
    for (const passed of path) nearest[passed] = id < 0 ? -1 : nearest[id];
  }
  return nearest;
}

/**
 * A sentence with only the kept words, of which there must be one. A removed word's dependents go to its nearest kept
 * ancestor. Where the root goes, the first of its orphans takes its place and adopts the others.
 */
export function pruneWords(sentence: Sentence, keep: boolean[]): Sentence {
  const { words } = sentence;
  const nearest = nearestKept(words, keep);
  const keptUpTo = [0];
  for (const kept of keep) keptUpTo.push(keptUpTo[keptUpTo.length - 1] + Number(kept));
  const newRoot = words.find(({ id, head }) => keep[id - 1] && head && nearest[head] === 0);
  const rootLabel = words.find(({ head }) => head === 0)?.deprel ?? "root";
  /** The new ID of the word that stands in for an old one. */
  const standIn = (id: number): number | undefined => (id === 0 ? 0 : keptUpTo[nearest[id] || (newRoot?.id ?? -1)]);

  const emptyIds = new Map<string, string>();
  const emptyNodes: EmptyNode[] = [];
  for (const node of sentence.emptyNodes) {
    const after = keptUpTo[node.after];
    const previous = emptyNodes.at(-1);
    const index = previous?.after === after ? previous.index + 1 : 1;
    emptyIds.set(`${node.after}.${node.index}`, `${after}.${index}`);
    emptyNodes.push({ ...node, after, index });
  }
  const repair = (deps: string, self: string, isNewRoot = false): string => {
    const edges = mapEdges(deps, ([head, label]) => {
      const moved = emptyIds.get(head) ?? standIn(Number(head))?.toString();
      return moved === undefined || moved === self ? undefined : [moved, label];
    });
    return sortEdges(isNewRoot && deps !== "_" ? `0:root|${edges}`.replace(/\|_$/, "") : edges);
  };

  return {
    ...sentence,
    words: words
      .filter(({ id }) => keep[id - 1])
      .map((word) => {
        const id = keptUpTo[word.id];
        const deps = repair(word.deps, String(id), word === newRoot);
        if (word === newRoot) return { ...word, id, head: 0, deprel: rootLabel, deps };
        return { ...word, id, head: word.head === null ? null : (standIn(word.head) ?? null), deps };
      }),
    multiwords: sentence.multiwords
      .map((token) => ({ ...token, first: keptUpTo[token.first - 1] + 1, last: keptUpTo[token.last] }))
      .filter(({ first, last }) => first < last),
    emptyNodes: emptyNodes.map((node) => ({
      ...node,
      columns: node.columns.with(DEPS, repair(node.columns[DEPS], `${node.after}.${node.index}`)),
    })),
  };
}
