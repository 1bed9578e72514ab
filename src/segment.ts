/**
 * Sentences by parsing. A document is one tree under an artificial root, and each child of the root is a sentence.
 *
 *   source → prose → tokens → pieces → encoder → arc scores → document tree → walk from the root → sentences
 *            └───────────────── scoreArcs ────────────────┘   └───────────────── segment ──────────────────┘
 */
import type { Origin } from "./document/document.ts";
import { flatTreeLogits } from "./model/arcs/flat.ts";
import { fullTreeLogits } from "./model/arcs/full.ts";
import { overrideLogits, rootArcScores, shiftsOf } from "./model/arcs/overrides.ts";
import type { SegmentSettings } from "./model/arcs/settings.ts";
import { ownGaps, type View, viewOf } from "./model/arcs/view.ts";
import type { Encoded } from "./model/network/network.ts";
import { cutIntoPieces } from "./model/network/sequence.ts";
import type { Networks } from "./model/networks.ts";
import { punctuationLogits } from "./model/punctuation/logits.ts";
import { PunctuationWriter } from "./model/punctuation/restore.ts";
import { type Block, type Blocks, type Excerpt, type Scored, scoreInOrder } from "./runtime/blocks.ts";
import { PendingTokens, type SettledSentence } from "./runtime/pending.ts";
import { decodeFlat } from "./tree/flat.ts";
import { walk } from "./tree/walk.ts";

/** For each token of an excerpt, the logit that a sentence ends with it, so that the next token hangs from the root. */
export async function scoreArcs(
  networks: Networks,
  excerpt: Excerpt,
  settings: SegmentSettings,
): Promise<{ logits: Float32Array; encoded: Encoded; view: View }> {
  const network = settings.full ? await networks.largest() : networks.first;
  const view = viewOf(excerpt, settings);
  const shifts = shiftsOf(view, settings);
  const pieces = cutIntoPieces(network.tokenizer, view.shown);
  const encoded = await network.encode(pieces, settings.withVectors);
  if (settings.punctuate) encoded.punctuation = await punctuationLogits(network, encoded.sequence, encoded.vectors);
  const logits = settings.full
    ? await fullTreeLogits(network, encoded, settings)
    : await flatTreeLogits(networks, encoded, ownGaps(view, shifts), settings);
  return { logits: overrideLogits(logits, encoded, view, shifts, networks.spec.adapter), encoded, view };
}

/** A sentence of the prose, and where it came from in the source. */
export type Located<Output = never> = SettledSentence<Output> & { origin: Origin };

/** The sentences of a text, as soon as no later text can change them. `score` runs `scoreArcs` on some thread. */
export async function* segment<Output>(
  blocks: Blocks,
  settings: SegmentSettings,
  score: (block: Block) => Promise<Scored<Output>>,
): AsyncGenerator<Located<Output>[]> {
  const pending = new PendingTokens<Output>(settings);
  const punctuator = settings.punctuate ? new PunctuationWriter() : undefined;
  const locate = (sentence: SettledSentence<Output>): Located<Output> => {
    const origin = blocks.prose.originOf(sentence);
    if (punctuator) origin.context = { ...origin.context, punctuated: punctuator.write(sentence) };
    return { ...sentence, origin };
  };
  for await (const block of scoreInOrder(blocks, score)) {
    pending.add(block, rootArcScores(block, settings.thresholdLogit));
    for (const arcs of pending.decodable()) {
      const heads = decodeFlat(arcs, pending.lengths);
      const ends = walk(heads);
      yield pending.takeSentences(ends).map(locate);
    }
  }
}
