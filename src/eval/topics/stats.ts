import { tokenize } from "../../text/tokens.ts";

/** A total, and its mean, least and most for each of the things that it was counted in. */
export interface Tally {
  total: number;
  mean: number;
  min: number;
  max: number;
}

export interface TopicStats {
  documents: number;
  tokensPerUtterance: Tally;
  utterancesPerDocument: Tally;
  segmentsPerDocument: Tally;
  utterancesPerSegment: Tally;
}

interface Labelled {
  utterances: { text: string }[];
  segments: number[];
}

function counter() {
  let [count, total, min, max] = [0, 0, Infinity, 0];
  return {
    add(value: number): void {
      [count, total, min, max] = [count + 1, total + value, Math.min(min, value), Math.max(max, value)];
    },
    tally: (): Tally => ({ total, mean: total / (count || 1), min: Math.min(min, max), max }),
  };
}

/** The sizes of a topic set. */
export async function topicStats(set: AsyncIterable<Labelled> | Iterable<Labelled>): Promise<TopicStats> {
  const [tokens, utterances, segments, lengths] = [counter(), counter(), counter(), counter()];
  let documents = 0;
  for await (const document of set) {
    documents++;
    utterances.add(document.utterances.length);
    segments.add(document.segments.length);
    for (const { text } of document.utterances) tokens.add(tokenize(text).starts.length);
    for (const length of document.segments) lengths.add(length);
  }
  return {
    documents,
    tokensPerUtterance: tokens.tally(),
    utterancesPerDocument: utterances.tally(),
    segmentsPerDocument: segments.tally(),
    utterancesPerSegment: lengths.tally(),
  };
}
