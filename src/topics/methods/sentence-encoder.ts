import { InputError } from "../../errors.ts";
import { locateFile } from "../../model/folder/hub.ts";
import { loadTokenizer } from "../../model/folder/pretrained.ts";
import type { Model } from "../../pipeline/model.ts";
import { openInWorkers, workersOf } from "../../pipeline/other-graphs.ts";
import { addTo, dot } from "../lexical/similarity.ts";

export type Encoder = Pick<Model, "vectors">;

/** Every common encoder reads this many pieces, and they say enough of an utterance. */
const MOST_PIECES = 128;

/**
 * An ONNX sentence encoder with its tokenizer.json. A text's vector is the graph's `sentence_embedding` if it has
 * one, and else the mean of its first output over the pieces. It runs in the threads of `model`.
 */
export async function loadEncoder(model: Model, name: string): Promise<Encoder> {
  const tokenizer = await loadTokenizer(name);
  const file = await locateFile(name, ["model.onnx", "onnx/model.onnx"]);
  const graph = await openInWorkers(workersOf(model), file);
  const output = graph.outputNames.includes("sentence_embedding") ? "sentence_embedding" : graph.outputNames[0];

  async function encode(text: string): Promise<Float32Array> {
    const all: number[] = tokenizer.encode(text.slice(0, 16 * MOST_PIECES)).ids;
    // The last piece is the closing mark, which a shortened text keeps.
    const ids = all.length > MOST_PIECES ? [...all.slice(0, MOST_PIECES - 1), all[all.length - 1]] : all;
    const inputs: Record<string, number[]> = {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      token_type_ids: ids.map(() => 0),
      position_ids: ids.map((_, at) => at),
    };
    const feeds = graph.inputNames.map((input) => {
      if (!(input in inputs)) throw new InputError(`not a sentence encoder: it has an input named ${input}`, { file });
      return [input, { data: BigInt64Array.from(inputs[input], BigInt), dims: [1, ids.length] }];
    });
    const { data, dims } = await graph.output(output, Object.fromEntries(feeds));
    const total = new Float32Array(dims[dims.length - 1]);
    for (let at = 0; at < data.length; at += total.length) addTo(total, (data as Float32Array).subarray(at));
    const length = Math.sqrt(dot(total, total)) || 1;
    return total.map((value) => value / length);
  }

  return {
    async vectors(texts, { signal } = {}) {
      const vectors: Float32Array[] = [];
      for (const text of texts) {
        signal?.throwIfAborted();
        vectors.push(await encode(text.trim() || "."));
      }
      return vectors;
    },
  };
}
