/** A sentence as the words that a subtitle may be cut between. */
import stringWidth from "string-width";
import { UNSPACED } from "../text/characters.ts";
import { baseKind, tokenize } from "../text/tokens.ts";

export interface SubtitleWord {
  /** As it is shown, with its marks and any space after it. */
  shown: string;
  /** In columns, without that space. A Chinese character takes two. */
  width: number;
  /** Where it lies in the sentence as it was said. */
  start: number;
  end: number;
  /** How bad it is to cut after it: nothing at a comma, and more as the words on both sides hold together more. */
  cutCost: number;
}

const dictionary = new Intl.Segmenter("und", { granularity: "word" });

const ENDS_CLAUSE = /[\p{Terminal_Punctuation}…–—][\p{Pe}\p{Pf}"']*$/u;
/** What a cut between two plain words costs at least, and how much more for each step that its logit is below 0. */
const PLAIN_CUT = 2;
const STEP_COST = 0.5;
const LOWEST_LOGIT = -16;

/**
 * `shown` is what was `said`, perhaps with marks and capitals put in. `logits` say for each token of `said` how near a
 * sentence came to ending there, which is nearest where a clause ends or the speaker pauses.
 */
export function wordsOf(said: string, shown: string, logits: number[]): SubtitleWord[] {
  const spoken = tokenize(said);
  const { starts, ends } = tokenize(shown);
  const forms = starts.map((start, t) => shown.slice(start, ends[t]));
  const isUnspaced = forms.map((form) => baseKind(form) === UNSPACED);
  const wordStarts = new Set(
    isUnspaced.includes(true) ? Array.from(dictionary.segment(shown), ({ index }) => index) : [],
  );
  const mayCutBefore = (t: number): boolean => {
    if (/^[\p{Terminal_Punctuation}\p{Pe}»]/u.test(forms[t]) || /[\p{Ps}«¿]$/u.test(forms[t - 1])) return false;
    if (starts[t] > ends[t - 1]) return true;
    const opensWord =
      (isUnspaced[t] || isUnspaced[t - 1] || /[，、；：]/.test(forms[t - 1])) && wordStarts.has(starts[t]);
    return opensWord && !/^\p{Pf}/u.test(forms[t]) && !/\p{Pi}$/u.test(forms[t - 1]);
  };

  const words: SubtitleWord[] = [];
  // The word in progress opens with shown token `first` and said token `firstSaid`.
  for (let [t, s, first, firstSaid] = [0, 0, 0, 0]; t < forms.length; t++) {
    const isSaid = forms[t].toLowerCase() === said.slice(spoken.starts[s] ?? Infinity, spoken.ends[s]).toLowerCase();
    if (isSaid) s++;
    if (t + 1 < forms.length && (s === firstSaid || !mayCutBefore(t + 1))) continue;
    const text = shown.slice(starts[first], ends[t]).replace(/\s+/g, " ");
    const logit = Math.min(Math.max(logits[s - 1], LOWEST_LOGIT), 0);
    words.push({
      shown: starts[t + 1] > ends[t] ? `${text} ` : text,
      width: stringWidth(text),
      start: spoken.starts[firstSaid],
      end: spoken.ends[s - 1],
      cutCost: ENDS_CLAUSE.test(text) ? 0 : PLAIN_CUT - STEP_COST * logit,
    });
    [first, firstSaid] = [t + 1, s];
  }
  return words;
}
