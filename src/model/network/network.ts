/** A model folder's network, on the calling thread. Each part is loaded when it is first needed. */
import type { Matrix } from "../../runtime/onnx/session.ts";
import { PieceTokenizer } from "../../text/pieces.ts";
import { type Folder, isTransformer, readTokenizer } from "../folder/folder.ts";
import type { Manifest } from "../folder/manifest.ts";
import { Lexicon } from "../lexicon/lexicon.ts";
import { Embeddings } from "./embeddings.ts";
import { windowOf } from "./features.ts";
import { Graphs } from "./graphs.ts";
import { type Offsets, type Sequence, withContext } from "./sequence.ts";

/** A passage after the encoder. */
export interface Encoded {
  sequence: Sequence & Offsets;
  /** [pieces + 2, width]: piece `p` is row `p + 1`. May be empty if only logits were asked for. */
  vectors: Float32Array;
  /** [tokens, 2]: the logits that a sentence ends after each token, and that a clause does. */
  logits: Float32Array;
  /** If it was asked for, the punctuator's logits for each token. */
  punctuation?: Float32Array;
}

const NO_VECTORS = new Float32Array(0);
/** The `depths` at which no piece skips a layer. */
const EVERY_LAYER = 4;

export class Network {
  readonly graphs: Graphs;
  private read?: Promise<Lexicon>;

  private constructor(
    private readonly folder: Folder,
    readonly manifest: Manifest,
    readonly tokenizer: PieceTokenizer,
    readonly embeddings: Embeddings,
  ) {
    this.graphs = new Graphs(folder, manifest, embeddings);
  }

  /** A network that is given another's tokenizer shares its cache too. */
  static async open(
    folder: Folder,
    manifest: Manifest,
    tokenizer?: PieceTokenizer,
    embeddings?: Embeddings,
  ): Promise<Network> {
    embeddings ??= await Embeddings.read(folder, manifest);
    tokenizer ??= await readTokenizer(folder, (definition) => new PieceTokenizer(definition));
    return new Network(folder, manifest, tokenizer, embeddings);
  }

  /** Only a model with a tagger has one. */
  async lexicon(): Promise<Lexicon | undefined> {
    if (this.manifest.xpos === undefined) return undefined;
    this.read ??= Lexicon.read(this.folder).catch((error) => {
      // In a browser it may have been a lost connection, so the next call tries again.
      this.read = undefined;
      throw error;
    });
    return this.read;
  }

  /** One call of the encoder, on tokens `from` to `to`. */
  async encodeWindow(
    sequence: Sequence,
    from: number,
    to: number,
    withVectors = true,
  ): Promise<Omit<Encoded, "sequence">> {
    const { pieces, features, arcs } = windowOf(sequence, from, to, this.manifest.edges);
    const inputs: Record<string, Matrix> = {
      pieces: [pieces, 1],
      features: [features, 2],
      arcs: [arcs, 3],
    };
    if (this.manifest.skims) inputs.depths = [new Int32Array(pieces.length).fill(EVERY_LAYER), pieces.length];
    const wanted = withVectors ? undefined : ["scores"];
    // A transformer quantises each call's activations by their own range, so in a batch its results would vary.
    const { vectors = NO_VECTORS, scores: logits } = isTransformer(this.manifest)
      ? await this.graphs.run("encoder", inputs, wanted)
      : (await this.graphs.runBatched("encoder", inputs, wanted)).outputs;
    for (let i = 0; i < logits.length; i++) logits[i] /= this.manifest.temperature;
    return { vectors, logits };
  }

  /** Encodes a passage, in overlapping windows of equal length if it is longer than the encoder takes. */
  async encode(sequence: Sequence & Offsets, withVectors = true): Promise<Encoded> {
    const { first, last, pieces, forms } = sequence;
    const { window, network } = this.manifest;
    if (window === undefined || pieces.length <= window.pieces)
      return { sequence, ...(await this.encodeWindow(sequence, 0, forms.length, withVectors)) };

    const { width } = network;
    const vectors = new Float32Array((pieces.length + 2) * width);
    const logits = new Float32Array(2 * forms.length);
    const step = pieces.length / Math.ceil((pieces.length - 2 * window.margin) / (window.pieces - 2 * window.margin));
    for (let start = 0, end = 0, count = 1; start < forms.length; start = end, count++) {
      while (end < forms.length && (end === start || first[end] < count * step)) end++;
      const [from, to] = withContext(sequence, start, end, window.margin);
      const part = await this.encodeWindow(sequence, from, to);
      const rows = part.vectors.subarray(
        (first[start] - first[from] + 1) * width,
        (last[end - 1] - first[from] + 2) * width,
      );
      vectors.set(rows, (first[start] + 1) * width);
      logits.set(part.logits.subarray(2 * (start - from), 2 * (end - from)), 2 * start);
    }
    return { sequence, vectors, logits };
  }
}
