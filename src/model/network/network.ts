/** A model folder's network, on the calling thread. Each part is loaded when it is first needed. */
import { InputError } from "../../errors.ts";
import type { Matrix } from "../../runtime/onnx/session.ts";
import { Speller } from "../../text/pieces.ts";
import { type Folder, parseJson } from "../folder/folder.ts";
import type { Manifest } from "../folder/manifest.ts";
import { depthsFor } from "./depths.ts";
import { Embeddings } from "./embeddings.ts";
import { type Spelled, windowOf } from "./features.ts";
import { Graphs } from "./graphs.ts";

/** A passage after the encoder. */
export interface Encoded {
  spelled: Spelled;
  /** [pieces + 2, width]: piece `p` is row `p + 1`. May be empty if only scores were asked for. */
  vectors: Float32Array;
  /** [tokens, 2]: the log odds that a sentence ends after each token, and that a clause does. */
  scores: Float32Array;
}

const NO_VECTORS = new Float32Array(0);

export class Network {
  readonly graphs: Graphs;

  private constructor(
    folder: Folder,
    readonly manifest: Manifest,
    readonly speller: Speller,
    readonly embeddings: Embeddings,
  ) {
    this.graphs = new Graphs(folder, manifest, embeddings);
  }

  /** A network that shares its tokenizer with `sibling` also shares its cache. */
  static async open(folder: Folder, manifest: Manifest, sibling?: Network): Promise<Network> {
    const embeddings = new Embeddings(await folder.read("embeddings.bin"), manifest, folder.locate("embeddings.bin"));
    if (sibling) return new Network(folder, manifest, sibling.speller, embeddings);
    const file = folder.locate("tokenizer.json");
    const definition = parseJson(await folder.read("tokenizer.json"), file) as object;
    try {
      return new Network(folder, manifest, new Speller(definition), embeddings);
    } catch (error) {
      throw new InputError(`damaged: ${(error as Error).message}`, { file });
    }
  }

  /** One call of the encoder, on tokens `from` to `to`. With `only`, just the arcs after those of its tokens are scored. */
  async encodeWindow(
    spelled: Spelled,
    from: number,
    to: number,
    withVectors = true,
    only?: number[],
  ): Promise<Omit<Encoded, "spelled">> {
    const window = windowOf(spelled, from, to, this.manifest.edges);
    const { pieces, features, arcs } = window;
    const inputs: Record<string, Matrix> = {
      pieces: [pieces, 1],
      features: [features, 2],
      arcs: [arcs, 3],
    };
    if (this.manifest.skims) inputs.depths = [depthsFor(window, only), pieces.length];
    const wanted = withVectors ? undefined : ["scores"];
    // A pretrained encoder's windows are rounded to int8 by their own extremes, and gain nothing from company.
    const { vectors = NO_VECTORS, scores } = this.manifest.window
      ? await this.graphs.alone("encoder", inputs, wanted)
      : (await this.graphs.together("encoder", inputs, wanted)).outputs;
    for (let i = 0; i < scores.length; i++) scores[i] /= this.manifest.temperature;
    return { vectors, scores };
  }

  /** Encodes a passage, in overlapping windows of equal length if it is longer than the encoder takes. */
  async encode(spelled: Spelled, withVectors = true): Promise<Encoded> {
    const { first, last, pieces, forms } = spelled;
    const { window, network } = this.manifest;
    if (window === undefined || pieces.length <= window.pieces)
      return { spelled, ...(await this.encodeWindow(spelled, 0, forms.length, withVectors)) };

    const { width } = network;
    const vectors = new Float32Array((pieces.length + 2) * width);
    const scores = new Float32Array(2 * forms.length);
    const step = pieces.length / Math.ceil((pieces.length - 2 * window.margin) / (window.pieces - 2 * window.margin));
    for (let start = 0, end = 0, count = 1; start < forms.length; start = end, count++) {
      while (end < forms.length && (end === start || first[end] < count * step)) end++;
      const [from, to] = widened(spelled, start, end, window.margin);
      const part = await this.encodeWindow(spelled, from, to);
      const rows = part.vectors.subarray(
        (first[start] - first[from] + 1) * width,
        (last[end - 1] - first[from] + 2) * width,
      );
      vectors.set(rows, (first[start] + 1) * width);
      scores.set(part.scores.subarray(2 * (start - from), 2 * (end - from)), 2 * start);
    }
    return { spelled, vectors, scores };
  }
}

/** Tokens `start` to `end` with about `margin` more pieces on each side. */
export function widened(
  { first, last }: Spelled,
  start: number,
  end: number,
  margin: number,
): [from: number, to: number] {
  let [from, to] = [start, end];
  while (from > 0 && first[start] - first[from] < margin) from--;
  while (to < first.length && last[to - 1] - last[end - 1] < margin) to++;
  return [from, to];
}
