/**
 * Dependency trees, from the encoder pass that finds the sentences (segment.ts).
 *
 *   encoder → words → arc scores → a tree for each sentence → relations, tags and features → forms and lemmas
 */

import type { Sentence } from "./document/document.ts";
import { type Analysis, type ParsedSentence, type ParsedWords, SentenceBuilder } from "./document/parsed.ts";
import type { SegmentSettings } from "./model/arcs/settings.ts";
import type { Encoded, Network } from "./model/network/network.ts";
import { labelTrees } from "./model/words/labels.ts";
import type { WordPlace } from "./model/words/places.ts";
import { scoreWords } from "./model/words/scores.ts";
import { lookUpWords } from "./model/words/spelling.ts";
import { findWords, offsetsOf } from "./model/words/splitter.ts";
import type { Block, Blocks, Scored } from "./runtime/blocks.ts";
import { mapInOrder } from "./runtime/streams.ts";
import { type Located, segment } from "./segment.ts";
import { decodeSentence } from "./tree/spanning.ts";

/** The trees of consecutive sentences whose words are known. */
export async function parseWords(network: Network, encoded: Encoded, sentences: WordPlace[][]): Promise<Analysis[]> {
  const scores = await scoreWords(network, encoded, sentences);
  const heads = scores.arcs.map(decodeSentence);
  const labelled = await labelTrees(network, encoded, sentences, scores, heads);
  const lexicon = await network.lexicon();
  return sentences.map((words, s) => lookUpWords(lexicon, encoded.sequence, words, labelled[s]));
}

/** The words and trees of the sentences between `boundaries`, which count tokens. */
export async function parseTokens(network: Network, encoded: Encoded, boundaries: number[]): Promise<ParsedWords[]> {
  const sentences = await findWords(network, encoded, boundaries);
  const analyses = await parseWords(network, encoded, sentences);
  return sentences.map((words, s) => ({ ...analyses[s], ...offsetsOf(words) }));
}

/**
 * The sentences of `segment`, with their trees. `score` also runs `parseTokens` on the likely sentences of its block,
 * and puts each tree at its last token. So only the others, such as those across blocks, are encoded again by `alone`.
 */
export async function* parse(
  blocks: Blocks,
  settings: SegmentSettings & { offsets: string; ranges: boolean },
  score: (block: Block) => Promise<Scored<ParsedWords>>,
  alone: (text: string) => Promise<ParsedWords>,
): AsyncGenerator<Sentence[]> {
  const withTree = async (sentence: Located<ParsedWords>): Promise<ParsedSentence> => {
    const likely = sentence.outputs.at(-1);
    return { ...sentence, words: likely?.ends.at(-1) === sentence.text.length ? likely : await alone(sentence.text) };
  };
  const builder = new SentenceBuilder(settings);
  for await (const parsed of mapInOrder(segment(blocks, settings, score), withTree)) yield builder.add(parsed);
  yield builder.end(blocks.trailingSpace);
}
