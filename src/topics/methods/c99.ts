import { InputError } from "../../errors.ts";
import { dot, type Vector } from "../lexical/similarity.ts";
import { mapWithPauses } from "./pauses.ts";
import { type Proposal, spread } from "./proposal.ts";

/** C99 compares every utterance with every other. */
const MOST_UTTERANCES = 3000;
/** Choi's settings: an 11 x 11 rank mask, the smoothing of the gains, and how unusual a gain must be. */
const RADIUS = 5;
const SMOOTHING = [1, 2, 4, 8, 4, 2, 1];
const DEVIATIONS = 1.2;

/** Replaces each cosine by the share of its neighbours in the matrix that are lower. */
async function rankMatrix(vectors: Vector[], signal?: AbortSignal): Promise<Float32Array[]> {
  const size = vectors.length;
  const symmetric = async (cell: (row: number, column: number) => number) => {
    const matrix = vectors.map(() => new Float32Array(size));
    const fill = (_: unknown, row: number): void => {
      for (let column = 0; column <= row; column++) matrix[row][column] = matrix[column][row] = cell(row, column);
    };
    await mapWithPauses(matrix, fill, signal);
    return matrix;
  };
  const norms = vectors.map((vector) => Math.sqrt(dot(vector, vector)) || 1);
  const cosines = await symmetric((row, column) => dot(vectors[row], vectors[column]) / norms[row] / norms[column]);
  return symmetric((row, column) => {
    const own = cosines[row][column];
    if (own === 0) return 0;
    let [lower, seen] = [0, 0];
    for (let y = Math.max(0, row - RADIUS); y <= Math.min(size - 1, row + RADIUS); y++) {
      for (let x = Math.max(0, column - RADIUS); x <= Math.min(size - 1, column + RADIUS); x++, seen++) {
        if (cosines[y][x] < own) lower++;
      }
    }
    return lower / (seen - 1);
  });
}

/** Splits again and again where that most raises the density of ranks inside segments, down to single utterances. */
function divide(ranks: Float32Array[]): { splits: number[]; gains: number[] } {
  const size = ranks.length;
  const sums = [new Float64Array(size + 1)];
  for (const [y, row] of ranks.entries()) {
    const [above, own] = [sums[y], new Float64Array(size + 1)];
    for (let x = 0; x < size; x++) own[x + 1] = row[x] + own[x] + above[x + 1] - above[x];
    sums.push(own);
  }
  const inside = (a: number, b: number) => sums[b][b] - 2 * sums[a][b] + sums[a][a];

  const edges = [0, size];
  const splits: number[] = [];
  const gains: number[] = [];
  let [total, area] = [inside(0, size), size * size];
  while (splits.length < size - 1) {
    let best = { density: -Infinity, at: 0, segment: 0, total, area };
    for (let segment = 1; segment < edges.length; segment++) {
      const [a, b] = [edges[segment - 1], edges[segment]];
      for (let at = a + 1; at < b; at++) {
        const newTotal = total - inside(a, b) + inside(a, at) + inside(at, b);
        const newArea = area - 2 * (at - a) * (b - at);
        const density = newTotal / newArea;
        if (density > best.density) best = { density, at, segment, total: newTotal, area: newArea };
      }
    }
    gains.push(best.density - total / area);
    splits.push(best.at);
    edges.splice(best.segment, 0, best.at);
    ({ total, area } = best);
  }
  return { splits, gains };
}

/** Choi's C99. A gap's score is the higher the sooner it was split at. */
export async function c99(vectors: Vector[], signal?: AbortSignal): Promise<Proposal> {
  if (vectors.length > MOST_UTTERANCES) {
    throw new InputError(`C99 takes at most ${MOST_UTTERANCES} utterances, not ${vectors.length}; use another method`);
  }
  const { splits, gains } = divide(await rankMatrix(vectors, signal));
  const smoothed = gains.map((_, step) => {
    let [total, weights] = [0, 0];
    for (const [offset, weight] of SMOOTHING.entries()) {
      const gain = gains[step + offset - (SMOOTHING.length - 1) / 2];
      if (gain !== undefined) [total, weights] = [total + weight * gain, weights + weight];
    }
    return total / weights;
  });
  const { mean, deviation } = spread(smoothed);
  const kept = 1 + smoothed.findLastIndex((gain) => gain > mean + DEVIATIONS * deviation);

  const scores = new Float32Array(vectors.length);
  for (const [step, at] of splits.entries()) scores[at] = 1 - step / splits.length;
  return { scores, boundaries: splits.slice(0, kept) };
}
