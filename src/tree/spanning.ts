/** Decoding of full trees: the maximum spanning arborescence, by Chu, Liu and Edmonds' contraction of cycles. */

/**
 * Each word's scores for the heads within `band` words of it: word `d`'s score for head `h`, both from 0, is
 * `scores[d * (2 * band + 1) + band + h - d]`. Its score for the root stands where its score for itself would.
 */
export interface BandScores {
  size: number;
  band: number;
  scores: Float32Array;
}

/** Union-find. */
class DisjointSets {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size).map((_, node) => node);
  }

  find(node: number): number {
    const { parents } = this;
    let at = node;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  join(node: number, into: number): void {
    this.parents[this.find(node)] = this.find(into);
  }
}

/** Nodes count from 1, and each contracted cycle is a new one. An arc is its index in `scores`. */
function contract({ size, band, scores }: BandScores, rootCost: number): Int32Array {
  const width = 2 * band + 1;
  const dependentOf = (arc: number): number => Math.floor(arc / width) + 1;
  const headOf = (arc: number): number => (arc % width === band ? 0 : dependentOf(arc) + (arc % width) - band);
  const cycles = new DisjointSets(2 * size + 1);
  const connected = new DisjointSets(2 * size + 1);
  const cycleOf = new Int32Array(2 * size + 1);
  const chosen = new Int32Array(2 * size + 1);
  const chosenScore = new Float64Array(2 * size + 1);
  /** For each cycle, the best arc into it from each other node, scored against the arc that it would replace. */
  const entering: Map<number, [arc: number, score: number]>[] = [];

  const eachArc = (node: number, visit: (arc: number, score: number) => void): void => {
    if (node > size) {
      for (const [arc, score] of entering[node - size - 1].values()) visit(arc, score);
      return;
    }
    const centre = (node - 1) * width + band;
    const last = centre + Math.min(band, size - node);
    for (let arc = centre - Math.min(band, node - 1); arc <= last; arc++) {
      visit(arc, scores[arc] - (arc === centre ? rootCost : 0));
    }
  };

  for (let node = 1; node <= size + entering.length; node++) {
    chosenScore[node] = -Infinity;
    eachArc(node, (arc, score) => {
      if (score <= chosenScore[node]) return;
      chosen[node] = arc;
      chosenScore[node] = score;
    });
    const head = cycles.find(headOf(chosen[node]));
    if (connected.find(head) !== connected.find(node)) {
      connected.join(node, head);
      continue;
    }
    const members = [node];
    for (let member = head; member !== node; member = cycles.find(headOf(chosen[member]))) members.push(member);
    const cycle = size + entering.length + 1;
    connected.join(cycle, node);
    for (const member of members) {
      cycles.join(member, cycle);
      cycleOf[member] = cycle;
    }
    const arcs = new Map<number, [number, number]>();
    for (const member of members) {
      eachArc(member, (arc, score) => {
        const source = cycles.find(headOf(arc));
        const relative = score - chosenScore[member];
        if (source !== cycle && relative > (arcs.get(source)?.[1] ?? -Infinity)) arcs.set(source, [arc, relative]);
      });
      entering[member - size - 1]?.clear();
    }
    entering.push(arcs);
  }

  // The arc into a cycle displaces the chosen arcs of all the nodes between its word and that cycle.
  const heads = new Int32Array(size);
  const displaced = new Uint8Array(2 * size + 1);
  for (let node = size + entering.length; node >= 1; node--) {
    if (displaced[node]) continue;
    heads[dependentOf(chosen[node]) - 1] = headOf(chosen[node]);
    for (let inner = dependentOf(chosen[node]); inner !== node; inner = cycleOf[inner]) displaced[inner] = 1;
  }
  return heads;
}

/** Each word's best head, if those make a tree, as they mostly do. */
function greedy({ size, band, scores }: BandScores): Int32Array | undefined {
  const heads = new Int32Array(size);
  for (let word = 0, centre = band; word < size; word++, centre += 2 * band + 1) {
    let best = centre - Math.min(band, word);
    for (let arc = best + 1, last = centre + Math.min(band, size - 1 - word); arc <= last; arc++)
      if (scores[arc] > scores[best]) best = arc;
    heads[word] = best === centre ? 0 : word + 1 + best - centre;
  }
  // Each word is marked by the first walk towards the root that meets it, and a walk that meets its own mark is a cycle.
  const marks = new Array<number>(size + 1).fill(0);
  for (let walk = 1; walk <= size; walk++) {
    let node = walk;
    for (; node !== 0 && marks[node] === 0; node = heads[node - 1]) marks[node] = walk;
    if (marks[node] === walk) return undefined;
  }
  return heads;
}

/** The best document tree: the root may have any number of children. Scores must be finite. */
export function decodeDocument(scores: BandScores): Int32Array {
  return contract(scores, 0);
}

/** The best sentence tree: the root has one child. */
export function decodeSentence(scores: BandScores): Int32Array {
  const heads = greedy(scores) ?? contract(scores, 0);
  if (heads.indexOf(0) === heads.lastIndexOf(0)) return heads;
  // When each arc from the root costs more than any two trees can differ by, the best tree has just one.
  const spread = scores.scores.reduce((most, score) => Math.max(most, Math.abs(score)), 0);
  return contract(scores, 2 * spread * scores.size + 1);
}
