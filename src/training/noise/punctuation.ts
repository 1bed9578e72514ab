/** Noise that drops or changes punctuation. */

import type { Random } from "../../random.ts";
import { UNSPACED } from "../../text/characters.ts";
import { baseKind, Gap } from "../../text/tokens.ts";
import { isMark, isTerminal, type Marked, markText, UNKNOWN } from "../data/marked.ts";

/** The classes that the encoder learns to restore, strongest last. Class 0 is no mark, and 1 any other. */
const MARK_CLASSES = [/^[,،，、]/, /^[:：]/, /^[;؛；]/, /^[.。．۔।…]/, /^[!！]/, /^[?؟？]/];
const classOf = (mark: Marked): number => 2 + MARK_CLASSES.findIndex((pattern) => pattern.test(mark.form));

/** Drops tokens. The token before each takes over its gap and its boundary, and learns what was dropped. */
export function without(
  tokens: Marked[],
  drops: (token: Marked, t: number) => boolean,
  leavesSpace: boolean,
): Marked[] {
  const kept: Marked[] = [];
  tokens.forEach((token, t) => {
    const heir = kept.at(-1);
    if (!drops(token, t)) {
      if (heir?.gap === Gap.none && baseKind(heir.form) !== UNSPACED && baseKind(token.form) !== UNSPACED) {
        if (heir !== tokens[t - 1] && !isMark(heir) && !isMark(token)) heir.gap = Gap.space;
      }
      token.mark = Math.max(token.mark, 0);
      kept.push(token);
    } else if (heir !== undefined) {
      heir.gap = Math.max(heir.gap, token.gap, Number(leavesSpace));
      if (isMark(token)) heir.mark = Math.max(heir.mark, classOf(token));
      if (token.boundary === 1 || (token.boundary === UNKNOWN && heir.boundary !== 1)) heir.boundary = token.boundary;
      if (heir.link > 0) heir.link = heir.gap === Gap.none ? token.link : UNKNOWN;
      heir.origins.push(...token.origins);
    }
  });
  return kept;
}

/** As in a transcript: no marks, but perhaps those inside words, and perhaps no verse or article numbers. */
export function unpunctuated(tokens: Marked[], joiner: number, random: Random): Marked[] {
  const keepsInner = random.chance(0.4);
  const dropsNumbers = random.chance(0.6);
  const isInner = (token: Marked, t: number): boolean =>
    /^['’-]/.test(token.form) && token.gap + tokens[t - 1]?.gap === 0;
  const opensVerse = (token: Marked, t: number): boolean =>
    /^\p{N}{1,3}$/u.test(token.form) && (t === 0 || tokens[t - 1].boundary === 1);
  const doomed = tokens.map((token, t) =>
    isMark(token) ? !(keepsInner && isInner(token, t)) : dropsNumbers && opensVerse(token, t),
  );
  return without(tokens, (_, t) => doomed[t], joiner === Gap.none && random.chance(0.35));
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
    tokens = without(tokens, (token) => drops(token) && random.chance(rate), false);
  }
  if (random.chance(0.06)) {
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
