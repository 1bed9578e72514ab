import { InputError } from "../../errors.ts";
import type { Folder } from "../folder/folder.ts";
import type { Manifest } from "../folder/manifest.ts";

interface Layout {
  embeddings: Manifest["embeddings"];
  network: { embedding: number };
}

/** The file embeddings.bin: a float32 scale for each piece, then its codes; at four bits, two a byte, low first. */
export class Embeddings {
  readonly size: number;
  private readonly bits: number;
  private readonly scales: Float32Array;
  private readonly codes: Int8Array;

  constructor(bytes: Uint8Array, { embeddings: { rows, bits }, network }: Layout, file: string) {
    this.size = network.embedding;
    this.bits = bits;
    const expected = rows * (4 + (this.size * bits) / 8);
    if (bytes.length !== expected)
      throw new InputError(`damaged: it has ${bytes.length} bytes, not ${expected}`, { file });
    this.scales = new Float32Array(new Uint8Array(bytes.subarray(0, 4 * rows)).buffer);
    this.codes = new Int8Array(bytes.buffer, bytes.byteOffset + 4 * rows, expected - 4 * rows);
  }

  static async read(folder: Folder, manifest: Manifest): Promise<Embeddings> {
    const { from } = manifest.embeddings;
    const file = from === undefined ? "embeddings.bin" : `../${from}/embeddings.bin`;
    return new Embeddings(await folder.read(file), manifest, folder.locate(file));
  }

  /** [pieces, size] */
  lookUp(pieces: ArrayLike<number>, vectors: Float32Array = new Float32Array(pieces.length * this.size)): Float32Array {
    const { size, bits, scales, codes } = this;
    for (let p = 0, at = 0; p < pieces.length; p++) {
      const scale = scales[pieces[p]];
      const end = at + size;
      let code = (pieces[p] * size * bits) / 8;
      // Unrolled, this loop takes a third less time.
      for (; bits === 8 && at + 4 <= end; at += 4, code += 4) {
        vectors[at] = codes[code] * scale;
        vectors[at + 1] = codes[code + 1] * scale;
        vectors[at + 2] = codes[code + 2] * scale;
        vectors[at + 3] = codes[code + 3] * scale;
      }
      while (bits === 8 && at < end) vectors[at++] = codes[code++] * scale;
      for (; at < end; code++) {
        vectors[at++] = ((codes[code] & 15) - 7.5) * scale;
        vectors[at++] = (((codes[code] >> 4) & 15) - 7.5) * scale;
      }
    }
    return vectors;
  }

  mean(pieces: number[]): Float32Array {
    const rows = this.lookUp(pieces);
    const mean = new Float32Array(this.size);
    for (let at = 0; at < rows.length; at += mean.length)
      for (let i = 0; i < mean.length; i++) mean[i] += rows[at + i] / pieces.length;
    return mean;
  }
}
