/** From tokens to words: clitics and contractions are cut, and Chinese characters and addresses joined. */
import type { ParsedWords } from "../../document/parsed.ts";
import { offsetOfLetters } from "../../text/forms.ts";
import { Gap } from "../../text/tokens.ts";
import { SPLIT_INPUTS, splitInputs } from "../network/features.ts";
import type { Encoded, Network } from "../network/network.ts";
import { CUT_SLOTS, cutOfSlot, Link, lettersOf, type WordPlace } from "./places.ts";

export interface FoundWord extends WordPlace {
  start: number;
  end: number;
}

const LINKS = 3;
/** The score that a word is a contraction, in models that know any. */
const CONTRACTION = LINKS + CUT_SLOTS;
const isLetter = (character: string): boolean => /[\p{L}\p{M}]/u.test(character);

export function argmax(values: ArrayLike<number>, from: number, count: number, except = -1): number {
  let best = except === 0 && count > 1 ? 1 : 0;
  for (let i = 1; i < count; i++) if (i !== except && values[from + i] > values[from + best]) best = i;
  return best;
}

/** Where a token is cut, in normalised letters. A cut near both ends has two slots, and they are added. */
function cutsOf(scores: Float32Array, at: number, length: number): number[] {
  const cuts: number[] = [];
  for (let slot = 0; slot < CUT_SLOTS; slot++) {
    const cut = scores[at + slot] > 0 ? cutOfSlot(slot, length) : 0;
    if (cut === 0 || cuts.includes(cut)) continue;
    let total = 0;
    for (let other = 0; other < CUT_SLOTS; other++) if (cutOfSlot(other, length) === cut) total += scores[at + other];
    if (total > 0) cuts.push(cut);
  }
  return cuts.sort((a, b) => a - b);
}

/** The words that a contraction stands for, with its capitals. Each lies over all of it. */
function expand(word: FoundWord, letters: string, contractions: Record<string, string>): FoundWord[] {
  const lower = letters.toLowerCase();
  if (!Object.hasOwn(contractions, lower)) return [word];
  let spelt = contractions[lower];
  if (letters !== lower)
    spelt =
      letters.length > 1 && letters === letters.toUpperCase()
        ? spelt.toUpperCase()
        : spelt[0].toUpperCase() + spelt.slice(1);
  return spelt.split(" ").map((form, w, all) => ({ ...word, form, joined: w < all.length - 1 || word.joined }));
}

/** The words of each sentence between `boundaries`, which count tokens. No word runs over white space. */
export async function findWords(
  network: Network,
  { sequence, vectors }: Encoded,
  boundaries: number[],
): Promise<FoundWord[][]> {
  const { starts, ends, gaps } = sequence;
  const [from, to] = [boundaries[0], boundaries[boundaries.length - 1]];
  const own = new Int32Array(to - from);
  for (let t = from; t < to; t++) own[t - from] = sequence.tokens[t].pieces[0];
  const { outputs } = await network.graphs.runBatched("splitter", {
    vectors: [vectors, network.manifest.network.width],
    tokens: [splitInputs(sequence, from, to, 1), SPLIT_INPUTS],
    own: [own, 1],
  });

  const { scores } = outputs;
  const { contractions } = network.manifest;
  const width = scores.length / (to - from);
  const sentences: FoundWord[][] = boundaries.slice(1).map(() => []);
  let [first, letter, start] = [from, 0, starts[from]];
  for (let t = from, s = 0, at = 0; t < to; t++, at += width) {
    if (t === boundaries[s + 1]) s++;
    const words = sentences[s];
    const { letters } = sequence.tokens[t];
    const form = sequence.forms[t];
    // The network reads only the two ends of a very long token, so its cuts there would be out of place.
    for (const cut of form.length < 32 || letters.length < 16 ? cutsOf(scores, at + LINKS, letters.length) : []) {
      const offset = offsetOfLetters(form, cut);
      if (offset <= 0 || starts[t] + offset <= start) continue;
      const end = starts[t] + offset;
      words.push({
        first,
        last: t,
        from: letter,
        to: cut,
        start,
        end,
        joined: isLetter(letters[cut - 1]) && isLetter(letters[cut]),
      });
      [first, letter, start] = [t, cut, end];
    }
    const mayLink = t + 1 < boundaries[s + 1] && gaps[t] === Gap.none;
    const link = mayLink ? argmax(scores, at, LINKS) : Link.apart;
    if (link === Link.sameWord) continue;
    const word = {
      first,
      last: t,
      from: letter,
      to: Infinity,
      start,
      end: ends[t],
      joined: link === Link.sameMultiword,
    };
    const isContraction = contractions && letter === 0 && scores[(first - from) * width + CONTRACTION] > 0;
    if (isContraction) words.push(...expand(word, lettersOf(sequence, word), contractions));
    else words.push(word);
    [first, letter, start] = [t + 1, 0, starts[t + 1]];
  }
  return sentences;
}

/** Where a sentence's words lie within it. */
export function offsetsOf(words: FoundWord[]): Pick<ParsedWords, "starts" | "ends" | "joined"> {
  return {
    starts: words.map(({ start }) => start - words[0].start),
    ends: words.map(({ end }) => end - words[0].start),
    joined: words.flatMap(({ joined }, w) => (joined ? w : [])),
  };
}
