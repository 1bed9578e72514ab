/**
 * Batches several calls of one graph into one, since a short call costs far more than its arithmetic. Their rows are
 * packed end to end, and for a BiLSTM into a few lanes: the rows of its batch, each of which holds several sequences.
 * The graphs are built so that no call's result depends on those beside it.
 */

import type { Borrow } from "./scratch.ts";
import type { Graph, Matrix } from "./session.ts";

/** A graph's arrays. Each has a row for every item of one kind, such as pieces or words. */
export interface Signature {
  /** Each array's kind of row. */
  rows: Record<string, string>;
  /** An input whose first columns are indices of rows, with how many do so and of which kind. */
  indexInput: [input: string, columns: number, kind: string];
  /** The kind of row that a BiLSTM reads, in lanes which the input `mask` describes. */
  lanes?: string;
}

export interface CallResult {
  outputs: Record<string, Float32Array>;
  /** Where the call began in its lane. Scores between the rows of a lane have its own from this column on. */
  column: number;
}

type Inputs = Record<string, Matrix>;

/** More lanes than this are no quicker, and a lane's scores between words grow as the square of its length. */
const MOST_LANES = 8;
const LONGEST_LANE = 192;
/** The overhead of a step of the BiLSTM, as a share of what one lane costs. */
const STEP_COST = 0.3;

interface Packing {
  /** Each call's first row. A row of padding follows its last. */
  starts: number[];
  lanes: number;
  /** The rows in a lane. */
  length: number;
}

function endToEnd(sizes: number[]): Packing {
  // Row 0 is padding too, since the indices in rows of padding are 0.
  let length = 1;
  const starts = sizes.map((size) => {
    length += size + 1;
    return length - size - 1;
  });
  return { starts, lanes: 1, length };
}

/** Gives each call, the longest first, to the shortest lane; and takes the number of lanes that costs least. */
function inLanes(sizes: number[]): Packing {
  const order = sizes.map((_, call) => call).sort((a, b) => sizes[b] - sizes[a]);
  const total = sizes.reduce((sum, size) => sum + size + 1, 0);
  const packings: Packing[] = [];
  const fewest = Math.max(Math.floor(total / Math.max(LONGEST_LANE, sizes[order[0]] + 1)), 1);
  for (let lanes = fewest; lanes <= Math.min(Math.max(MOST_LANES, fewest + 1), sizes.length); lanes++) {
    const ends = new Array<number>(lanes).fill(0);
    const places: [lane: number, start: number][] = [];
    for (const call of order) {
      const lane = ends.indexOf(Math.min(...ends));
      places[call] = [lane, ends[lane]];
      ends[lane] += sizes[call] + 1;
    }
    const length = Math.max(...ends);
    packings.push({ starts: places.map(([lane, start]) => lane * length + start), lanes, length });
  }
  const cost = ({ lanes, length }: Packing): number => (lanes + STEP_COST) * length;
  return packings.reduce((best, packing) => (cost(packing) < cost(best) ? packing : best));
}

export async function runAsOne(
  graph: Graph,
  { rows, indexInput, lanes }: Signature,
  calls: Inputs[],
  borrow: Borrow,
  wanted?: string[],
): Promise<CallResult[]> {
  const kinds: Record<string, Packing & { sizes: number[] }> = {};
  const joined: Inputs = {};
  for (const [name, [first, columns]] of Object.entries(calls[0])) {
    const sizes = calls.map((call) => call[name][0].length / columns);
    kinds[rows[name]] ??= { sizes, ...(rows[name] === lanes ? inLanes(sizes) : endToEnd(sizes)) };
    const kind = kinds[rows[name]];
    const length = kind.lanes * kind.length * columns;
    const data = first instanceof Int32Array ? new Int32Array(length) : borrow(length);
    for (let c = 0; c < calls.length; c++) data.set(calls[c][name][0], kind.starts[c] * columns);
    joined[name] = [data, columns];
  }

  const [pointer, count, target] = indexInput;
  const [indices, width] = joined[pointer];
  const pointing = kinds[rows[pointer]];
  pointing.starts.forEach((start, c) => {
    const shift = kinds[target].starts[c];
    for (let row = start; row < start + pointing.sizes[c]; row++)
      for (let column = 0; column < count; column++) indices[row * width + column] += shift;
  });

  const recurrent = lanes === undefined ? undefined : kinds[lanes];
  if (recurrent) {
    const mask = new Int32Array(recurrent.lanes * recurrent.length);
    for (const [c, start] of recurrent.starts.entries()) mask.fill(1, start, start + recurrent.sizes[c]);
    joined.mask = [mask, recurrent.length];
  }

  const all = await graph(joined, wanted);
  return calls.map((_, c) => {
    const outputs: CallResult["outputs"] = {};
    for (const name in all) {
      const { starts, sizes, lanes, length } = kinds[rows[name]];
      const columns = all[name].length / (lanes * length);
      outputs[name] = all[name].subarray(starts[c] * columns, (starts[c] + sizes[c]) * columns);
    }
    return { outputs, column: recurrent ? recurrent.starts[c] % recurrent.length : 0 };
  });
}
