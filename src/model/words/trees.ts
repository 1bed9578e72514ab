import type { Tokens } from "../../text/tokens.ts";
import type { Encoded, Network } from "../network/network.ts";
import { type Analysis, parseSentences } from "./parser.ts";
import { type FoundWord, findWords } from "./splitter.ts";

/** A sentence's words, as offsets into it, with their analysis. `bound` lists those that a multiword token goes on after. */
export interface Tree extends Analysis {
  starts: number[];
  ends: number[];
  bound: number[];
}

/** The trees of the sentences that lie between `cuts`, which count tokens. */
export async function treesBetween(
  network: Network,
  encoded: Encoded,
  tokens: Tokens,
  cuts: number[],
): Promise<Tree[]> {
  const stops = new Set(cuts.map((cut) => cut - 1));
  const words = await findWords(network, encoded, tokens, cuts[0], cuts[cuts.length - 1], stops);
  const sentences: FoundWord[][] = cuts.slice(1).map(() => []);
  for (let w = 0, s = 0; w < words.length; w++) {
    if (words[w].first >= cuts[s + 1]) s++;
    sentences[s].push(words[w]);
  }
  const analyses = await parseSentences(
    network,
    encoded,
    words,
    sentences.map(({ length }) => length),
  );
  return sentences.map((own, s) => ({
    ...analyses[s],
    starts: own.map(({ start }) => start - own[0].start),
    ends: own.map(({ end }) => end - own[0].start),
    bound: own.flatMap(({ bound }, w) => (bound ? w : [])),
  }));
}
