/** What speaks for a span of utterances being one topic: its size, and how well it holds together. */
import { addTo, dot } from "../lexical/similarity.ts";
import { mapWithPauses } from "../methods/pauses.ts";
import { spread } from "../methods/proposal.ts";
import type { Lattice } from "./lattice.ts";
import type { Reading } from "./reading.ts";

/** The value of the span from node a to node b, which has that number. For each b, it is asked for the shortest span first. */
type SpanValue = (a: number, b: number, span: number) => number;
type Tabulate = (value: SpanValue) => Promise<Float32Array>;

/** Two utterances' worth of chance is added to every span, so that the shortest do not seem the tightest. */
const SMOOTHING = 2;
/** How firmly a span is expected to have the whole document's mix of speakers, in typical topics' worth of turns. */
const SPEAKER_PRIOR = 0.3;

/** Meanings that agree have a long sum. Each measure compares its length with what unrelated utterances would reach. */
async function agreement(readings: Reading[], { edges }: Lattice, topics: number, tabulate: Tabulate) {
  const size = readings[0].meaning.length;
  const [sums, squares] = [[new Float32Array(size)], [0]];
  for (let node = 1; node < edges.length; node++) {
    sums.push(sums[node - 1].slice());
    squares.push(squares[node - 1]);
    for (const { meaning } of readings.slice(edges[node - 1], edges[node])) {
      addTo(sums[node], meaning);
      squares[node] += dot(meaning, meaning);
    }
  }
  const all = squares[edges.length - 1] + 1e-6;
  const smoothing = (SMOOTHING * all) / readings.length;
  // The meanings are centred, so by chance too their sum shrinks as a span nears the whole document.
  const byChance = (a: number, b: number) => (squares[b] - squares[a]) * (1 - (squares[b] - squares[a]) / all);
  const squared = await tabulate((a, b) => {
    const from = sums[a];
    const to = sums[b];
    let total = 0;
    for (let i = 0; i < size; i++) total += (to[i] - from[i]) * (to[i] - from[i]);
    return total;
  });
  return {
    excess: await tabulate(
      (a, b, span) => (Math.sqrt(squared[span]) - Math.sqrt(byChance(a, b))) / Math.sqrt(all / topics),
    ),
    ratio: await tabulate((a, b, span) => Math.log((squared[span] + smoothing) / (byChance(a, b) + smoothing))),
    // About the number of utterances times the square of their mean cosine, which falls fast when two subjects are mixed.
    tightness: await tabulate((a, b, span) => {
      const gain = (squared[span] - byChance(a, b)) / (squares[b] - squares[a] + smoothing);
      return (4 * gain * Math.abs(gain)) / (edges[b] - edges[a] + SMOOTHING);
    }),
  };
}

/**
 * How much likelier a span's turns are if it favours those who have already spoken in it than if it draws them from
 * the whole document: the log ratio of a Dirichlet-multinomial to its mean.
 */
function sameSpeakers(readings: Reading[], { edges }: Lattice, topics: number): SpanValue {
  const share = SPEAKER_PRIOR / topics;
  const expected = new Map<string | undefined, number>();
  for (const { speaker } of readings) expected.set(speaker, (expected.get(speaker) ?? 0) + share);
  const counts = new Map<string | undefined, number>();
  let total = 0;
  return (a, b) => {
    if (a === b - 1) {
      counts.clear();
      total = 0;
    }
    for (let at = edges[a + 1] - 1; at >= edges[a]; at--) {
      const { speaker } = readings[at];
      const count = counts.get(speaker) ?? 0;
      const turns = edges[b] - 1 - at;
      total += Math.log((1 + count / (expected.get(speaker) as number)) / (1 + turns / (share * readings.length)));
      counts.set(speaker, count + 1);
    }
    return total / Math.sqrt(readings.length / topics + 1);
  };
}

/** A measure in units of how much it gains from one cut or another in this document, less what the mean cut gains. */
function standardised(values: Float32Array, { words, earliest, offsets }: Lattice, typical: number): Float32Array {
  const gains = [];
  for (let [a, cut, b] = [0, 1, 2]; cut < words.length - 1; cut++) {
    while (a < cut - 1 && words[cut] - words[a + 1] >= typical / 2) a++;
    while (b <= cut || (b < words.length - 1 && words[b] - words[cut] < typical / 2)) b++;
    if (a >= earliest[b]) gains.push(values[offsets[cut] + a] + values[offsets[b] + cut] - values[offsets[b] + a]);
  }
  const { mean, deviation } = spread(gains.length > 0 ? gains : [0]);
  return values.map((value) => (value - mean) / (deviation + 0.05));
}

/** For each feature, its value in each span. A `typical` topic has that many words. */
export async function spanFeatures(
  readings: Reading[],
  lattice: Lattice,
  typical: number,
  signal?: AbortSignal,
): Promise<Map<string, Float32Array>> {
  const { edges, words, earliest, offsets } = lattice;
  const topics = words[edges.length - 1] / typical;
  const tabulate: Tabulate = async (value) => {
    const values = new Float32Array(lattice.spans);
    const fill = (offset: number, b: number): void => {
      for (let a = b - 1; a >= earliest[b]; a--) values[offset + a] = value(a, b, offset + a);
    };
    await mapWithPauses(offsets, fill, signal);
    return values;
  };

  const { excess, ratio, tightness } = await agreement(readings, lattice, topics, tabulate);
  const features = new Map<string, Float32Array>([
    ["meaning", ratio],
    ["tightness", tightness],
    ["relative meaning", standardised(excess, lattice, typical)],
    ["brevity", await tabulate((a, b) => 2 / (edges[b] - edges[a]) ** 2)],
  ]);
  for (const [name, before] of Object.entries({ words, utterances: edges })) {
    const usual = before[edges.length - 1] / topics;
    const sizes = await tabulate((a, b) => Math.log((before[b] - before[a]) / usual));
    features.set(name, sizes).set(`${name} squared`, await tabulate((_a, _b, span) => sizes[span] ** 2 / 2));
  }
  if (readings.some(({ speaker }) => speaker !== undefined))
    features.set("speakers", standardised(await tabulate(sameSpeakers(readings, lattice, topics)), lattice, typical));
  return features;
}
