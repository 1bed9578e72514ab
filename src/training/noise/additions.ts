/** Noise that adds tokens: abbreviations, addresses, datelines, quotations, emoji and list markers. */

import type { Random } from "../../random.ts";
import { Gap } from "../../text/tokens.ts";
import { isMark, isTerminal, type Marked, markText } from "../data/marked.ts";
import { LANGUAGES } from "./languages.ts";
import { ARABIC, CHINESE, EMOJI, expand, LATIN, type Phrases } from "./phrases.ts";

/** The tokens in stretches that each end at a known boundary, except perhaps the last. */
export function sentencesOf(tokens: Marked[]): Marked[][] {
  const sentences: Marked[][] = [[]];
  tokens.forEach((token, t) => {
    sentences[sentences.length - 1].push(token);
    if (token.boundary === 1 && t < tokens.length - 1) sentences.push([]);
  });
  return sentences;
}

function phrasesFor(sentence: Marked[]): Phrases | undefined {
  const text = sentence
    .slice(0, 12)
    .map((token) => token.form)
    .join("");
  if (/\p{sc=Han}/u.test(text)) return CHINESE;
  if (/\p{sc=Arabic}/u.test(text)) return ARABIC;
  return /\p{sc=Latin}/u.test(text) ? LATIN : undefined;
}

function added(text: string, gap: number): Marked[] {
  const tokens = markText(text);
  tokens[tokens.length - 1].gap = gap;
  return tokens;
}

/** Puts text after a sentence's last token, and hands the boundary on to it. */
function append(sentence: Marked[], text: string, gap: number): void {
  const last = sentence[sentence.length - 1];
  const tokens = added(text, last.gap);
  Object.assign(tokens[tokens.length - 1], { boundary: last.boundary, origins: last.origins });
  Object.assign(last, { gap, boundary: 0, origins: [] });
  sentence.push(...tokens);
}

/** Turns a sentence into speech that ends in ? or !, and perhaps goes on to say who spoke. */
function makeSpeech(sentence: Marked[], phrases: Phrases, attribution: string | undefined, random: Random): void {
  const stop = sentence[sentence.length - 1];
  const [open, close] = random.pick(phrases.quotes.filter((pair) => !/^[([（]/.test(pair)));
  if (stop.form === "." && phrases !== CHINESE) stop.form = random.pick(phrases === ARABIC ? "؟!." : "!!?");
  if (close !== " ") append(sentence, close, Gap.none);
  if (attribution !== undefined) {
    const tag = close === " " ? attribution.replace(/^,?(?: —)?/, " —") : attribution;
    append(sentence, `${tag.trim()}.`, tag.startsWith(" ") ? Gap.space : Gap.none);
  }
  sentence.unshift(...added(open, close === " " && random.chance(0.6) ? Gap.space : Gap.none));
}

function addToSentence(sentence: Marked[], phrases: Phrases, forms: string[], rate: number, random: Random): void {
  const space = phrases === CHINESE && random.chance(0.8) ? Gap.none : Gap.space;
  const fill = (patterns: string[]): string => expand(random.pick(patterns), forms, random);

  const at = random.between(0, sentence.length - 3);
  const { gap, link, boundary } = sentence[at];
  const betweenWords = (gap === Gap.space || phrases === CHINESE) && link <= 0 && boundary >= 0;
  if (betweenWords && !isMark(sentence[at]) && !isMark(sentence[at + 1]) && random.chance(rate)) {
    sentence[at].gap = space;
    sentence.splice(at + 1, 0, ...added(random.chance(0.1) ? random.pick(EMOJI) : fill(phrases.inside), space));
  }

  const stop = sentence[sentence.length - 1];
  const before = sentence[sentence.length - 2];
  if (stop.boundary === 1 && isTerminal(stop) && !isMark(before) && random.chance(rate / 4)) {
    const phrase = fill(phrases.closing);
    if (phrase.endsWith(".")) stop.form = ".";
    before.gap = space;
    sentence.splice(-1, 0, ...added(phrase.replace(/\.$/, ""), Gap.none));
  }
  if (
    stop.boundary === 1 &&
    isTerminal(stop) &&
    !isMark(sentence[0]) &&
    sentence.length < 16 &&
    random.chance(rate / 3)
  ) {
    const tells = phrases.attributions.length > 0 && random.chance(0.6);
    makeSpeech(sentence, phrases, tells ? fill(phrases.attributions) : undefined, random);
    return;
  }
  if (!isMark(sentence[0]) && random.chance(rate / 6)) {
    if (random.chance(0.8)) sentence[0].form = sentence[0].form.toLowerCase();
    sentence.unshift(...added(fill(phrases.opening), space));
  } else if (!isMark(sentence[0]) && sentence.length > 7 && random.chance(rate / 16)) {
    sentence.unshift(...added(fill(phrases.datelines), space));
  }
  if (stop.boundary === 1 && random.chance(rate / 8)) {
    append(sentence, random.pick(EMOJI).repeat(random.pick([1, 1, 2, 3])), random.pick([Gap.none, Gap.space]));
  }
  if (stop.boundary === 1 && !isMark(sentence[0]) && random.chance(rate / 3)) {
    const [open, close] = random.pick(phrases.quotes.filter((pair) => !pair.endsWith(" ")));
    const end = random.between(0, 2);
    if (random.chance(0.7) || isMark(sentence[end]) || sentence[end].link > 0) append(sentence, close, Gap.none);
    else {
      sentence.splice(end + 1, 0, ...added(close, sentence[end].gap));
      sentence[end].gap = Gap.none;
    }
    sentence.unshift(...added(open, Gap.none));
  }
}

/** Turns a few consecutive sentences into the items of a list. */
function makeList(sentences: Marked[][], random: Random): void {
  const first = random.between(0, sentences.length - 1);
  const phrases = phrasesFor(sentences[first]) ?? LATIN;
  const marker = random.pick(phrases.markers).replace("{n}", String(random.between(1, 9)));
  const counting = random.pick([
    "123456789",
    "123456789",
    "123456789",
    phrases.letters,
    phrases === ARABIC ? "١٢٣٤٥٦٧٨٩" : "123456789",
  ]);
  const from = random.pick([0, 0, 0, 1, 2]);
  const onLines = random.chance(0.8);
  const bare = onLines && random.chance(0.35);
  const space = phrases === CHINESE && random.chance(0.5) ? Gap.none : Gap.space;
  for (let item = 0, count = random.between(2, 6); item < count && first + item < sentences.length; item++) {
    const sentence = sentences[first + item];
    if (isMark(sentence[0]) || /^\d/.test(sentence[0].form)) break;
    const last = sentence[sentence.length - 1];
    if (bare && sentence.length > 1 && last.boundary === 1 && /^[.。]$/.test(last.form)) {
      sentence.pop();
      Object.assign(sentence[sentence.length - 1], { boundary: 1, origins: last.origins });
    }
    for (const token of onLines ? [sentences[first + item - 1]?.at(-1), sentence.at(-1)] : []) {
      if (token?.boundary === 1) token.gap = Gap.newline;
    }
    sentence.unshift(...added(marker.replace("{i}", counting[from + item]), space));
  }
}

export function withAdditions(tokens: Marked[], language: string | undefined, random: Random): Marked[] {
  const own = LANGUAGES[language ?? ""];
  if (!random.chance(own ? 0.6 : 0.25)) return tokens;
  const forms = tokens.map((token) => token.form);
  const sentences = sentencesOf(tokens);
  const rate = 0.2 + 0.6 * random.fraction();
  for (const sentence of sentences) {
    const phrases = own && random.chance(0.85) ? { ...LATIN, ...own } : phrasesFor(sentence);
    if (phrases !== undefined && sentence.length >= 3) addToSentence(sentence, phrases, forms, rate, random);
  }
  return sentences.flat();
}

export function withList(tokens: Marked[], random: Random): Marked[] {
  if (!random.chance(0.05)) return tokens;
  const sentences = sentencesOf(tokens);
  makeList(sentences, random);
  return sentences.flat();
}
