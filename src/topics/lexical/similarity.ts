/** A vector over terms, or over an encoder's dimensions. */
export type Vector = Map<string | number, number> | Float32Array;

/** The dot product of two vectors of one kind. */
export function dot(a: Vector, b: Vector): number {
  let total = 0;
  if (a instanceof Map && b instanceof Map) {
    const [few, many] = a.size < b.size ? [a, b] : [b, a];
    for (const [term, weight] of few) total += weight * (many.get(term) ?? 0);
  } else if (a instanceof Float32Array && b instanceof Float32Array) {
    for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  }
  return total;
}

/** Adds a multiple of `vector` to `total`. */
export function addTo(total: Float32Array, vector: Float32Array, factor = 1): void {
  for (let at = 0; at < total.length; at++) total[at] += factor * vector[at];
}

/** Takes the vectors' mean from each: what all of them share says nothing about where topics change. */
export function centred(vectors: Float32Array[]): Float32Array[] {
  const mean = new Float32Array(vectors[0].length);
  for (const vector of vectors) addTo(mean, vector, 1 / vectors.length);
  return vectors.map((vector) => vector.map((value, at) => value - mean[at]));
}

/**
 * Returns a function that gives, in constant time, the cosine between the sums of two blocks of vectors, [a, b) and
 * [c, d) with b <= c, which together span at most `reach`. Blocks are clipped to the vectors that there are.
 */
export function blockCosines(vectors: Vector[], reach: number): (a: number, b: number, c: number, d: number) => number {
  const size = vectors.length;
  // square(a, b) is the squared length of the sum of vectors a to b - 1.
  const squares = new Float64Array((size + 1) * (reach + 1));
  const square = (a: number, b: number) => squares[b * (reach + 1) + b - a];
  for (let last = 0; last < size; last++) {
    let added = 0;
    for (let first = last; first >= 0 && last - first < reach; first--) {
      added += (first === last ? 1 : 2) * dot(vectors[first], vectors[last]);
      squares[(last + 1) * (reach + 1) + last + 1 - first] = square(first, last) + added;
    }
  }
  return (from, b, c, to) => {
    const [a, d] = [Math.max(0, from), Math.min(size, to)];
    if (a >= b || c >= d) return 0;
    const lengths = Math.sqrt(square(a, b) * square(c, d));
    return lengths > 1e-6 ? (square(a, d) - square(a, c) - square(b, d) + square(b, c)) / 2 / lengths : 0;
  };
}
