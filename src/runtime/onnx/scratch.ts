/** Lends large arrays. A new one for each call of a graph would cost page faults, and a full collection every few calls. */

/** Gives an array of zeros. */
export type Borrow = (length: number) => Float32Array;

/** An array that is longer than this is not kept. */
const LONGEST_KEPT = 2 ** 21;
const MOST_KEPT = 4;

const spare: Float32Array[] = [];

/** The arrays that `work` borrows are its own until it ends. */
export async function withScratch<Result>(work: (borrow: Borrow) => Promise<Result>): Promise<Result> {
  const lent: Float32Array[] = [];
  try {
    return await work((length) => {
      const last = spare.pop();
      const array = last && last.length >= length ? last.fill(0, 0, length) : new Float32Array(length);
      lent.push(array);
      return array.subarray(0, length);
    });
  } finally {
    for (const array of lent) if (array.length <= LONGEST_KEPT && spare.length < MOST_KEPT) spare.push(array);
  }
}
