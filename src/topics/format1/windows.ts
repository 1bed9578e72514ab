import type { Utterance } from "../input/utterance.ts";
import { type Features, features } from "./features.ts";
import type { Lexicon } from "./lexicon.ts";

/** The network reads at most this many utterances at once. Those within the margin of a cut are only context. */
const WINDOW = 160;
const MARGIN = 20;

export interface Window extends Features {
  /** It has rows for the utterances `first` to `end`, and decides those from `from` on, until the next one does. */
  first: number;
  end: number;
  from: number;
}

/** The features of any number of utterances, in overlapping windows, so that time is linear and memory flat. */
export async function* windows(utterances: Utterance[], lookUp: Lexicon, dimensions: number): AsyncGenerator<Window> {
  for (let first = 0, end = 0; end < utterances.length; first = end - 2 * MARGIN) {
    end = Math.min(first + WINDOW, utterances.length);
    const some = utterances.slice(first, end);
    const entries = await lookUp(some.map(({ text }) => text));
    yield { ...features(some, entries, dimensions), first, end, from: first === 0 ? 0 : first + MARGIN };
  }
}
