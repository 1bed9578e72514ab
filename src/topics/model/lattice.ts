/** The ways to cut a document into topics, and the chance of each cut, as in a semi-Markov conditional random field. */

/**
 * Nodes are places where a topic can begin, from the document's start to its end. Where utterances are far shorter
 * than topics, a node stands for several neighbouring gaps, which keeps the work linear.
 */
export interface Lattice {
  /** The utterance at each node. */
  edges: number[];
  /** The words before each node. */
  words: number[];
  /** The node that stands for the gap before each utterance, or 0 if no topic can begin there. */
  nodeOf: Int32Array;
  /** The first node from which a span reaches each node. */
  earliest: number[];
  /** The span from node a to node b has the number `offsets[b] + a`. */
  offsets: number[];
  spans: number;
}

/** How many nodes a topic of the typical size has, and how many times that size one can be. */
const NODES_A_TOPIC = 24;
const LONGEST = 5;

/** `typical` is in words. No span crosses a `fixed` boundary. */
export function buildLattice(
  utterances: { size: number; newParagraph?: boolean }[],
  typical: number,
  fixed: ReadonlySet<number>,
): Lattice {
  const before = [0];
  // An empty utterance takes some room too, or any number of them would be one node.
  for (const { size } of utterances) before.push(before[before.length - 1] + Math.max(1, size));
  const edges = [0];
  for (let at = 1; at < utterances.length; at++) {
    const step = (typical / NODES_A_TOPIC) * (utterances[at].newParagraph ? 0.5 : 1);
    if (fixed.has(at) || before[at] - before[edges[edges.length - 1]] >= step) edges.push(at);
  }
  edges.push(utterances.length);
  const words = edges.map((at) => before[at]);

  const nodeOf = new Int32Array(utterances.length);
  const [earliest, offsets] = [[0], [0]];
  let spans = 0;
  for (let node = 1, first = 0; node < edges.length; node++) {
    for (let at = edges[node - 1]; at < edges[node]; at++) {
      const nearer = 2 * before[at] <= words[node - 1] + words[node] ? node - 1 : node;
      const isFree = nearer < edges.length - 1 && !fixed.has(edges[nearer]);
      nodeOf[at] = isFree || at === edges[nearer] ? nearer : 0;
    }
    if (fixed.has(edges[node - 1])) first = node - 1;
    while (first < node - 1 && words[node] - words[first] > LONGEST * typical) first++;
    earliest.push(first);
    offsets.push(spans - first);
    spans += node - first;
  }
  return { edges, words, nodeOf, earliest, offsets, spans };
}

export interface Chances {
  /** That each span is a topic. */
  spans: Float32Array;
  /** That each utterance opens one. */
  gaps: Float32Array;
  /** The logarithm of the sum, over all segmentations, of e to the power of their scores. */
  logTotal: number;
}

/** The forward-backward algorithm. A segmentation's score is the sum of those of its spans and of the gaps between them. */
export function chancesOf(lattice: Lattice, spanScores: Float32Array, gapScores: Float32Array): Chances {
  const { edges, nodeOf, earliest, offsets } = lattice;
  const last = edges.length - 1;
  const odds = new Float64Array(gapScores).map((score) => Math.exp(Math.max(-200, Math.min(200, score))));
  const nodeOdds = new Float64Array(last + 1);
  for (let at = 0; at < odds.length; at++) nodeOdds[nodeOf[at]] += odds[at];

  // Going forward, a span gets its chance given that a topic ends where it does.
  const forward = new Float64Array(last + 1);
  const spans = new Float32Array(lattice.spans);
  for (let b = 1; b <= last; b++) {
    const offset = offsets[b];
    let [best, total] = [-Infinity, 0];
    for (let a = earliest[b]; a < b; a++) best = Math.max(best, forward[a] + spanScores[offset + a]);
    for (let a = earliest[b]; a < b; a++) {
      spans[offset + a] = Math.exp(forward[a] + spanScores[offset + a] - best);
      total += spans[offset + a];
    }
    for (let a = earliest[b]; a < b; a++) spans[offset + a] /= total;
    forward[b] = best + Math.log(total) + (b < last ? Math.log(nodeOdds[b]) : 0);
  }

  const nodes = new Float64Array(last + 1);
  nodes[last] = 1;
  for (let b = last; b > 0; b--) {
    for (let a = earliest[b]; a < b; a++) {
      spans[offsets[b] + a] *= nodes[b];
      nodes[a] += spans[offsets[b] + a];
    }
  }
  const gaps = gapScores.map((_, at) => nodeOf[at] && (nodes[nodeOf[at]] * odds[at]) / nodeOdds[nodeOf[at]]);
  return { spans, gaps, logTotal: forward[last] };
}
