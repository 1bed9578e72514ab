/** The punctuator's logits for each token, from the vectors that the encoders give anyway. */
import { LETTER_CASES, MARK_CLASSES } from "../../text/punctuation.ts";
import type { Reader } from "../cascade/cascade.ts";
import { isTransformer } from "../folder/folder.ts";
import { windowOf } from "../network/features.ts";
import type { Network } from "../network/network.ts";
import type { Sequence } from "../network/sequence.ts";

/** The logits of one token: its marks', and then its letter cases'. */
export const PUNCTUATION_SIZE = MARK_CLASSES.length + LETTER_CASES.length;

/** [tokens, PUNCTUATION_SIZE] for tokens `from` to `to`, given the vectors of a window of just those. */
export async function punctuationLogits(
  { graphs, manifest }: Network,
  sequence: Sequence,
  vectors: Float32Array,
  from = 0,
  to = sequence.forms.length,
): Promise<Float32Array> {
  const inputs: Parameters<typeof graphs.run>[1] = {
    vectors: [vectors, manifest.network.width],
    arcs: [windowOf(sequence, from, to, manifest.edges).arcs, 3],
  };
  const outputs = isTransformer(manifest)
    ? await graphs.run("punctuator", inputs)
    : (await graphs.runBatched("punctuator", inputs)).outputs;
  return outputs.scores;
}

/** What a later network's logits count for beside those so far. */
const LATER_SHARE = 0.5;
/** Its share falls to nothing over this many tokens at a window's edge, where it has too little context. */
const EDGE = 4;

/** A cascade's later networks, made to mix their own punctuation into `logits` for each window that they read. */
export function alsoPunctuating(readers: Reader<Network>[], logits: Float32Array): Reader[] {
  const encodeWindow = async (network: Network, sequence: Sequence, from: number, to: number) => {
    const window = await network.encodeWindow(sequence, from, to, network.manifest.punctuates === true);
    if (!network.manifest.punctuates) return window;
    const own = await punctuationLogits(network, sequence, window.vectors, from, to);
    for (let t = from; t < to; t++) {
      const context = Math.min(from > 0 ? t - from : EDGE, to < sequence.forms.length ? to - 1 - t : EDGE, EDGE);
      const share = (LATER_SHARE * context) / EDGE;
      for (let i = t * PUNCTUATION_SIZE; i < (t + 1) * PUNCTUATION_SIZE; i++)
        logits[i] += share * (own[i - from * PUNCTUATION_SIZE] - logits[i]);
    }
    return window;
  };
  return readers.map(({ size, open }) => ({
    size,
    open: async () => ({ encodeWindow: async (sequence, from, to) => encodeWindow(await open(), sequence, from, to) }),
  }));
}
