import { tokenize } from "../../text/tokens.ts";
import type { Labelled } from "../../topics/input/utterance.ts";

/** A count over the whole set, with its mean, least and most for one utterance, segment or document. */
export interface CountSummary {
  total: number;
  mean: number;
  min: number;
  max: number;
}

export interface TopicStats {
  documents: number;
  tokensPerUtterance: CountSummary;
  utterancesPerDocument: CountSummary;
  segmentsPerDocument: CountSummary;
  utterancesPerSegment: CountSummary;
}

function counter() {
  let [count, total, min, max] = [0, 0, Infinity, 0];
  return {
    add(value: number): void {
      [count, total, min, max] = [count + 1, total + value, Math.min(min, value), Math.max(max, value)];
    },
    tally: (): CountSummary => ({ total, mean: total / (count || 1), min: Math.min(min, max), max }),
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
