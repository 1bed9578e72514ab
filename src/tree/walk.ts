/** The one tree type: `heads[i]` is the head of node `i + 1`, and 0 is the artificial root. */
export type Heads = ArrayLike<number>;

/**
 * Walks breadth first from the root, and returns the rightmost node of each of the root's subtrees, in order.
 * A sentence ends after each of them. Where subtrees interleave, sentences are still the contiguous stretches
 * between these ends, so a node can land in a sentence other than its subtree's.
 */
export function walk(heads: Heads): number[] {
  const firstChild = new Int32Array(heads.length + 1);
  const nextSibling = new Int32Array(heads.length + 1);
  for (let node = heads.length; node >= 1; node--) {
    nextSibling[node] = firstChild[heads[node - 1]];
    firstChild[heads[node - 1]] = node;
  }

  const ends: number[] = [];
  const queue = new Int32Array(heads.length);
  for (let top = firstChild[0]; top !== 0; top = nextSibling[top]) {
    let rightmost = top;
    let queued = 0;
    queue[queued++] = top;
    for (let visited = 0; visited < queued; visited++) {
      rightmost = Math.max(rightmost, queue[visited]);
      for (let child = firstChild[queue[visited]]; child !== 0; child = nextSibling[child]) queue[queued++] = child;
    }
    ends.push(rightmost);
  }
  return ends.sort((a, b) => a - b);
}
