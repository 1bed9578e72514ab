/** Noise that drops or changes punctuation. */

import { isInnerMark } from "../../document/conditions.ts";
import type { Random } from "../../random.ts";
import { UNSPACED } from "../../text/characters.ts";
import { markClassOf } from "../../text/punctuation.ts";
import { baseKind, Gap } from "../../text/tokens.ts";
import { isMark, isTerminal, type Marked, markText, UNKNOWN } from "../data/marked.ts";

/** Whether the mark at `t` lies inside a word or number, as in don't, U.S and 3,000. */
function isInner(tokens: Marked[], t: number): boolean {
  const [before, mark, after] = [tokens[t - 1], tokens[t], tokens[t + 1]];
  if (before?.gap !== Gap.none || mark.gap !== Gap.none || mark.boundary !== 0 || after === undefined) return false;
  const isSpacedWord = (token: Marked): boolean => !isMark(token) && baseKind(token.form) !== UNSPACED;
  return isSpacedWord(before) && isSpacedWord(after) && isInnerMark(before.form, mark.form, after.form);
}

/**
 * Drops tokens. The token before each takes over its gap and its boundary, and learns what was dropped. A word closes
 * up around an inner mark, and Chinese gains a space only with `leavesSpace`, as in subtitles.
 */
export function without(tokens: Marked[], drops: (token: Marked, t: number) => boolean, leavesSpace = false): Marked[] {
  const kept: Marked[] = [];
  let [dropped, closesUp] = [false, false];
  tokens.forEach((token, t) => {
    const before = kept.at(-1);
    if (!drops(token, t)) {
      token.mark = Math.max(token.mark, 0);
      if (before !== undefined && closesUp) {
        Object.assign(before, token, { form: before.form + token.form, words: [], link: UNKNOWN });
      } else {
        if (before?.gap === Gap.none && baseKind(before.form) !== UNSPACED && baseKind(token.form) !== UNSPACED) {
          if (dropped && !isMark(before) && !isMark(token)) before.gap = Gap.space;
        }
        kept.push(token);
      }
      closesUp = dropped = false;
    } else if (before !== undefined) {
      closesUp = !dropped && isInner(tokens, t);
      dropped = true;
      before.gap = Math.max(before.gap, token.gap, Number(leavesSpace && markClassOf(token.form) > 1));
      if (isMark(token)) before.mark = Math.max(before.mark, markClassOf(token.form));
      if (token.boundary === 1 || (token.boundary === UNKNOWN && before.boundary !== 1))
        before.boundary = token.boundary;
      if (before.link > 0) before.link = before.gap === Gap.none ? token.link : UNKNOWN;
      before.origins.push(...token.origins);
    }
  });
  return kept;
}

/** As in a transcript: no marks, but perhaps those inside words, and perhaps no verse or article numbers. */
export function unpunctuated(tokens: Marked[], joiner: number, random: Random): Marked[] {
  const keepsInner = random.chance(0.55);
  const dropsNumbers = random.chance(0.6);
  const isKept = (token: Marked, t: number): boolean =>
    isInner(tokens, t) || /^[%$]/.test(token.form) || (token.form === "-" && token.gap + tokens[t - 1]?.gap === 0);
  const opensVerse = (token: Marked, t: number): boolean =>
    /^\p{N}{1,3}$/u.test(token.form) && (t === 0 || tokens[t - 1].boundary === 1);
  const doomed = tokens.map((token, t) =>
    isMark(token) ? !(keepsInner && isKept(token, t)) : dropsNumbers && opensVerse(token, t),
  );
  const kept = without(tokens, (_, t) => doomed[t], joiner === Gap.none && random.chance(0.08));
  // Text that never had marks, such as verse, says nothing of where they belong.
  if (!tokens.some(isMark)) for (const token of kept) token.mark = UNKNOWN;
  return kept;
}

const SWAPS: [RegExp, number, Record<string, string>][] = [
  [/\p{sc=Arabic}/u, 0.15, { "،": ",", "؛": ";", "؟": "?" }],
  [/\p{sc=Arabic}/u, 0.5, { ",": "،", ";": "؛", "?": "؟" }],
  [/\p{sc=Han}/u, 0.04, { "，": ",", "。": ".", "？": "?", "！": "!", "：": ":", "；": ";" }],
  [/\p{sc=Han}/u, 0.02, { "。": "．" }],
  [/\p{sc=Han}/u, 0.7, { "．": "。" }],
  [/./, 0.1, { "“": '"', "”": '"', "‘": "'", "’": "'", "«": '"', "»": '"' }],
  [/./, 0.1, { "'": "’" }],
];

export function withSloppyPunctuation(given: Marked[], random: Random): Marked[] {
  let tokens = given;
  const sample = tokens
    .slice(0, 30)
    .map((token) => token.form)
    .join("");
  for (const [script, chance, swaps] of SWAPS) {
    if (!script.test(sample) || !random.chance(chance)) continue;
    for (const token of tokens) if (Object.hasOwn(swaps, token.form)) token.form = swaps[token.form];
  }
  if (random.chance(0.08)) {
    const rate = random.fraction();
    const drops = random.chance(0.5) ? isMark : (token: Marked): boolean => isTerminal(token) && token.boundary === 1;
    tokens = without(tokens, (token) => drops(token) && random.chance(rate));
  }
  if (random.chance(0.08)) {
    const [before, after] = [random.fraction(), random.fraction() / 2];
    tokens.forEach((token, t) => {
      if (t === 0 || !(token.boundary === 1 ? isTerminal(token) : /^[,،]/.test(token.form)) || token.link > 0) return;
      if (token.gap === Gap.none) token.gap = Number(random.chance(before));
      else if (token.gap === Gap.space && random.chance(after)) token.gap = Gap.none;
      else if (tokens[t - 1].gap === Gap.none && !isMark(tokens[t - 1]) && random.chance(before))
        tokens[t - 1].gap = Gap.space;
    });
  }
  if (random.chance(0.07) && !/\p{sc=Han}/u.test(sample)) {
    // Text that was tokenised has a space after every token.
    for (const token of tokens) if (token.link <= 0) token.gap = Math.max(token.gap, Gap.space);
  }
  if (random.chance(0.06))
    tokens = tokens.flatMap((token) => (random.chance(0.4) ? withOtherStop(token, random) : token));
  return tokens;
}

function withOtherStop(token: Marked, random: Random): Marked[] {
  if (token.boundary !== 1 || !/^[.。]$/.test(token.form)) return [token];
  const stops =
    token.form === "."
      ? ["!", "!", "?", "!!", "!!!", "?!", "??", "...", "..", "…"]
      : ["！", "！", "？", "！！", "？！", "……。"];
  const marks = markText(random.pick(stops));
  token.form = (marks.pop() as Marked).form;
  return [...marks, token];
}
