/** What the analyser is sure of, as sentences without trees: clauses to learn cuts from, and lists of words to learn spelling from. */
import { newSentence, newWord } from "../../../src/document/assemble.ts";
import type { Sentence } from "../../../src/document/document.ts";
import type { Random } from "../../../src/random.ts";
import type { Analysed } from "./analyser.ts";
import { afterProclitics, type Grammar, partsOf, type Reading, tokenOf } from "./clitics.ts";
import type { Entry } from "./entries.ts";
import { addTo, isArabic, largest, type Text } from "./text.ts";

const SURE = 0.9;
/** A token that is this many times as common as its reading should be is probably a name that the lexicon lacks. */
const MOST_SURPRISE = 20;
const CLAUSE = { least: 4, most: 12 };
/** After this many examples of one pattern of clitics, more are taken less and less often. */
const PLENTY = 25;

/** A token with its words. A word whose tag is `_` teaches nothing. */
export interface Token {
  form: string;
  words: { form: string; upos: string; lemma?: string }[];
}

const whole = (form: string, upos: string, lemma?: string): Token => ({ form, words: [{ form, upos, lemma }] });

function wordsOf(reading: Reading): Token {
  const clitics = (given: string) => partsOf(given).map((form) => ({ form, upos: "X" }));
  const { before, entry, after } = reading;
  return {
    form: tokenOf(reading),
    words: [...clitics(before), { form: entry.form, upos: entry.tag }, ...clitics(after)],
  };
}

export function sentenceOf(tokens: Token[]): Sentence {
  const sentence = newSentence();
  tokens.forEach(({ form, words }, t) => {
    const first = sentence.words.length + 1;
    const misc = /^[.،؛؟!:]$/.test(tokens[t + 1]?.form ?? "") ? "SpaceAfter=No" : "_";
    if (words.length > 1) sentence.multiwords.push({ first, last: first + words.length - 1, form, feats: "_", misc });
    for (const { form, upos, lemma = "_" } of words)
      sentence.words.push({ ...newWord(sentence.words.length + 1, form, words.length > 1 ? "_" : misc), upos, lemma });
  });
  return sentence;
}

/** The likeliest reading, if nearly all the likely ones cut the token alike. */
function sureReading(analysed?: Analysed): Reading | undefined {
  const best = analysed?.readings[0];
  if (analysed === undefined || best === undefined) return undefined;
  const alike = analysed.readings.filter(({ before, after }) => before === best.before && after === best.after);
  const isSurprising = best.before + best.after !== "" && analysed.count > 4 + MOST_SURPRISE * analysed.expected;
  return alike.reduce((sum, { share }) => sum + share, 0) > SURE && !isSurprising ? best : undefined;
}

/** The same word with other clitics, favouring the rare and the first person's. Its neighbours still suit it, or nearly. */
function varied(reading: Reading, grammar: Grammar, random: Random): Reading {
  const { entry } = reading;
  const draw = (chances: Record<string, number>, accepts: (clitics: string) => boolean): string =>
    random.weighted(
      Object.entries(chances).flatMap(([clitics, chance]) =>
        accepts(clitics) ? { clitics, weight: (clitics.endsWith("ي") ? 3 : 1) * chance ** 0.5 } : [],
      ),
    ).clitics;
  const isVerb = entry.tag === "VERB";
  const takesPronoun = entry.bound.length > 0 && (isVerb || reading.after !== "") && !/[يى]$/.test(entry.bound[0]);
  const after = takesPronoun
    ? draw(grammar.after[entry.kind], (clitics) => clitics !== "" && (isVerb || clitics !== "ني"))
    : reading.after;
  // ما and ش negate a verb together.
  const isNegated = after.endsWith("ش") && entry.kind !== "imperative";
  const keeps = !isNegated && (random.chance(0.6) || entry.kind === "preposition");
  const before = keeps
    ? reading.before
    : draw(grammar.before[entry.kind], (clitics) => clitics.includes("م") === isNegated);
  const form = after === "" ? entry.form : reading.after === "" ? entry.bound[0] : reading.written;
  return { before, entry, written: afterProclitics(before, form), after };
}

/** Runs of Arabic words between punctuation marks, each with the mark that ends it. */
function* clausesOf(text: Text, random: Random): Generator<string[]> {
  const isWord = text.types.map(isArabic);
  for (const ids of random.shuffled(text.paragraphs)) {
    for (let from = 0, at = 0; at <= ids.length; at++) {
      if (isWord[ids[at]] && at - from < CLAUSE.most) continue;
      const mark = /^[.،؛؟!:]$/.test(text.types[ids[at]]) ? 1 : 0;
      if (at - from >= CLAUSE.least) yield Array.from(ids.subarray(from, at + mark), (id) => text.types[id]);
      from = at + 1;
    }
  }
}

/** Clauses that are rich in rare clitics, and in words that only look as if they had some. `known` tokens are a treebank's. */
export function* cutClauses(
  text: Text,
  analyses: Map<string, Analysed>,
  grammar: Grammar,
  known: Map<string, Token>,
  random: Random,
): Generator<Sentence> {
  const seen = new Map<string, number>();
  const patternOf = ({ before, entry, written, after }: Reading): string =>
    `${before || /^[وفبلكسحهم]/.exec(written)} ${entry.kind} ${after || /(ي|ه|ها|هم|ك|كم|نا|ش)$/.exec(written)?.[0]} ${after ? 1 : 0}`;
  for (const clause of clausesOf(text, random)) {
    const readings = clause.map((token) => sureReading(analyses.get(token)));
    const rarest = Math.min(...readings.map((reading) => (reading ? (seen.get(patternOf(reading)) ?? 0) : Infinity)));
    if (!random.chance(Math.max(PLENTY / (rarest + 1), 0.05))) continue;
    const tokens = clause.map((token, t): Token => {
      const reading = readings[t];
      if (reading === undefined) {
        // A word that the lexicon lacks has no proclitic if it takes و itself, and is commoner than what follows its first letter.
        const isName =
          analyses.get(token)?.readings.length === 0 &&
          text.count(`و${token}`) > 0 &&
          text.count(token) > 3 * text.count(token.slice(1));
        return known.get(token) ?? whole(token, isName && !/(ه|ها|هم|ك|نا|ش)$/.test(token) ? "X" : "_");
      }
      addTo(seen, patternOf(reading));
      const varies =
        (reading.entry.tag !== "X" || reading.after !== "") &&
        random.chance(reading.after !== "" ? 0.5 : reading.entry.tag === "VERB" ? 0.15 : 0.02);
      const other = varies ? varied(reading, grammar, random) : reading;
      return varies && other.before + other.after !== "" ? wordsOf(other) : (known.get(token) ?? wordsOf(reading));
    });
    yield sentenceOf(tokens);
  }
}

/** Each attested word with its likeliest lemma under each of its tags, and each spelling that it has beside a clitic. */
export function wordList(analyses: Map<string, Analysed>, entries: Entry[]): Token[] {
  const adjectives = new Map(entries.filter(({ tag }) => tag === "ADJ").map(({ form, lemma }) => [form, lemma]));
  const lemmas = new Map<string, Map<string, number>>();
  const spellings = new Map<string, Map<Reading, number>>();
  const add = <Key>(table: Map<string, Map<Key, number>>, key: string, value: Key, amount: number): void =>
    addTo(table.get(key) ?? (table.set(key, new Map()).get(key) as Map<Key, number>), value, amount);
  for (const { count, readings } of analyses.values()) {
    for (const reading of readings.filter(
      ({ share, entry }) => share * count > 0.5 && share > 0.02 && entry.tag !== "X",
    )) {
      const { before, entry, written, after, share } = reading;
      add(lemmas, `${entry.form} ${entry.tag}`, entry.lemma, share * count);
      const adjective = entry.tag === "NOUN" ? adjectives.get(entry.form) : undefined;
      if (adjective) add(lemmas, `${entry.form} ADJ`, adjective, share * count);
      const isDoubled = before.endsWith(written[0]);
      if (share > 0.3 && (after !== "" || isDoubled))
        add(spellings, `${written} ${entry.tag} ${isDoubled} ${after === ""}`, reading, share * count);
    }
  }
  return [
    ...[...lemmas].map(([key, counts]) => whole(...(key.split(" ") as [string, string]), largest(counts))),
    ...[...spellings.values()].map((counts) => wordsOf(largest(counts))),
  ];
}
