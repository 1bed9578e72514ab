/** From tokens to words: clitics and contractions are cut, and Chinese characters and addresses joined. */
import { offsetOfLetters } from "../../text/forms.ts";
import { Gap, type Tokens } from "../../text/tokens.ts";
import { SPLIT_INPUTS, splitInputs } from "../network/features.ts";
import type { Encoded, Network } from "../network/network.ts";
import { CUT_SLOTS, cutOfSlot, Link, type WordPlace } from "./places.ts";

export interface FoundWord extends WordPlace {
  start: number;
  end: number;
  /** Whether the next word is in the same multiword token. */
  bound: boolean;
}

const LINKS = 3;
const OUTPUTS = LINKS + CUT_SLOTS;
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

/** The words of tokens `from` to `to`. No word runs over white space, or past a token in `stops`. */
export async function findWords(
  network: Network,
  { spelled, vectors }: Encoded,
  tokens: Tokens,
  from: number,
  to: number,
  stops: Set<number>,
): Promise<FoundWord[]> {
  const own = new Int32Array(to - from);
  for (let t = from; t < to; t++) own[t - from] = spelled.spellings[t].pieces[0];
  const { outputs } = await network.graphs.together("splitter", {
    vectors: [vectors, network.manifest.network.width],
    tokens: [splitInputs(spelled, from, to, 1), SPLIT_INPUTS],
    own: [own, 1],
  });

  const { scores } = outputs;
  const words: FoundWord[] = [];
  let [first, letter, start] = [from, 0, tokens.starts[from]];
  for (let t = from, at = 0; t < to; t++, at += OUTPUTS) {
    const { letters } = spelled.spellings[t];
    const form = spelled.forms[t];
    // Only the ends of a very long token are spelt, so its cuts would be out of place.
    for (const cut of form.length < 32 || letters.length < 16 ? cutsOf(scores, at + LINKS, letters.length) : []) {
      const offset = offsetOfLetters(form, cut);
      if (offset <= 0 || tokens.starts[t] + offset <= start) continue;
      const end = tokens.starts[t] + offset;
      words.push({
        first,
        last: t,
        from: letter,
        to: cut,
        start,
        end,
        bound: isLetter(letters[cut - 1]) && isLetter(letters[cut]),
      });
      [first, letter, start] = [t, cut, end];
    }
    const mayLink = t + 1 < to && tokens.gaps[t] === Gap.none && !stops.has(t);
    const link = mayLink ? argmax(scores, at, LINKS) : Link.apart;
    if (link === Link.sameWord) continue;
    words.push({
      first,
      last: t,
      from: letter,
      to: Infinity,
      start,
      end: tokens.ends[t],
      bound: link === Link.sameMultiword,
    });
    [first, letter, start] = [t + 1, 0, tokens.starts[t + 1]];
  }
  return words;
}
