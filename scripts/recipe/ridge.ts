/** Ridge regression from one vector to another, with a constant. It keeps only sums, so examples take no memory. */
export class Ridge {
  count = 0;
  /** The normal equations [XᵀX | XᵀY], a row for each input and one for the constant. */
  private readonly rows: Float64Array[];
  private squares = 0;

  constructor(
    private readonly inputs: number,
    private readonly outputs: number,
  ) {
    this.rows = Array.from({ length: inputs + 1 }, () => new Float64Array(inputs + 1 + outputs));
  }

  add(input: Float32Array, target: Float32Array): void {
    const both = Float64Array.of(...input, 1, ...target);
    for (const [i, row] of this.rows.entries()) {
      const factor = both[i];
      // XᵀX is symmetric, so only its upper half is kept.
      for (let j = i; j < row.length; j++) row[j] += factor * both[j];
    }
    for (const value of target) this.squares += value * value;
    this.count++;
  }

  /** `map` is [outputs, inputs + 1]. `explained` is its share of the targets' variance. */
  solve(penalty: number): { map: Float32Array; explained: number } {
    const size = this.inputs + 1;
    const rows = this.rows.map((row, i) => row.map((value, j) => (j < i ? this.rows[j][i] : value)));
    for (let i = 0; i < this.inputs; i++) rows[i][i] += penalty;
    // Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
    for (const [p, pivot] of rows.entries()) {
      for (const row of rows) {
        const factor = row === pivot ? 0 : row[p] / pivot[p];
        for (let j = p; j < row.length; j++) row[j] -= factor * pivot[j];
      }
    }
    const map = new Float32Array(this.outputs * size);
    let [fitted, constant] = [0, 0];
    for (let o = 0; o < this.outputs; o++) {
      for (let i = 0; i < size; i++) {
        map[o * size + i] = rows[i][size + o] / rows[i][i];
        fitted += map[o * size + i] * this.rows[i][size + o];
      }
      constant += this.rows[this.inputs][size + o] ** 2 / this.count;
    }
    return { map, explained: (fitted - constant) / (this.squares - constant) };
  }
}
