/** What treebanks teach without gradients: the tagger's labels, contractions, and the lexicon. What they don't speak of is kept. */
import { hasClitics } from "../../document/clitics.ts";
import type { Sentence } from "../../document/document.ts";
import { areJoined, bare } from "../../document/multiwords.ts";
import type { Manifest } from "../../model/folder/manifest.ts";
import {
  formContexts,
  LEXICON_FORMAT,
  lemmaContexts,
  lookupKey,
  type StoredLexicon,
} from "../../model/lexicon/lexicon.ts";
import { type Corpus, sentencesOf } from "../data/corpus.ts";
import { morphologyOf } from "../data/morphology.ts";
import { emptyRewrites, learnRewrites, type Pair } from "./rewrites.ts";

/** An analysis is left out if it is rarer than one in this many words. */
const RAREST_ANALYSIS = 120_000;

/** The words of each multiword token, with what the text has for each. */
function* tokensOf(
  sentence: Sentence,
): Generator<{ form: string; upos: string; written: string; isShared: boolean }[]> {
  const { words, multiwords, text, start: offset } = sentence;
  const inner = new Set(
    multiwords.flatMap(({ first, last }) => Array.from({ length: last - first }, (_, i) => first + i)),
  );
  for (let first = 0, w = 0; w < words.length; w++) {
    if (inner.has(words[w].id) || areJoined(sentence, words[w], words[w + 1])) continue;
    const isShared = words[first].start === words[w].start;
    if (w > first)
      yield words.slice(first, w + 1).map(({ form, upos, start = offset, end = offset }) => ({
        form: bare(form),
        upos,
        written: text.slice(start - offset, end - offset),
        isShared,
      }));
    first = w + 1;
  }
}

/** Each token whose words have no parts of their own, in lower case, with those words. */
export function contractionsOf(corpora: Corpus[]): Record<string, string> {
  const counts = new Map<string, number>();
  for (const words of corpora.flatMap(sentencesOf).flatMap((sentence) => [...tokensOf(sentence)])) {
    const entry = `${lookupKey(words[0].written)}\t${words.map(({ form }) => lookupKey(form)).join(" ")}`.toLowerCase();
    if (words[0].isShared) counts.set(entry, (counts.get(entry) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].sort((a, b) => a[1] - b[1]).map(([entry]) => entry.split("\t")));
}

function formPairs(sentence: Sentence): Pair[] {
  return [...tokensOf(sentence)].flatMap((words) => {
    const letters = words.map(({ written }) => lookupKey(written));
    return words[0].isShared
      ? []
      : words.map(({ form, upos }, w) => ({
          word: letters[w],
          contexts: formContexts(letters, w, upos),
          result: lookupKey(form),
        }));
  });
}

function lemmaPairs(corpus: Corpus): Pair[] {
  return sentencesOf(corpus).flatMap(({ words }) =>
    words.flatMap((word) => {
      const { xpos = "_", isAnalysed } = morphologyOf(word, corpus);
      if (!isAnalysed || word.lemma === "_") return [];
      return { word: lookupKey(bare(word.form)), contexts: lemmaContexts(word.upos, xpos), result: word.lemma };
    }),
  );
}

function analysesOf(
  corpora: Corpus[],
  tags: string[],
  before: StoredLexicon["analyses"] = {},
): StoredLexicon["analyses"] {
  const counts = new Map(
    tags.map((tag) => [tag, new Map((before[tag] ?? []).map((analysis) => [analysis, Infinity]))]),
  );
  let total = 0;
  for (const corpus of corpora) {
    for (const word of sentencesOf(corpus).flatMap(({ words }) => words.filter(({ head }) => head !== null))) {
      const { xpos = "_", feats = "_", isAnalysed } = morphologyOf(word, corpus);
      const own = counts.get(word.upos);
      own?.set(`${xpos}\t${feats}`, (own.get(`${xpos}\t${feats}`) ?? 0) + 1);
      if (isAnalysed) total++;
    }
  }
  const kept = (own: Map<string, number>): string[] =>
    [...own].flatMap(([analysis, count]) => (count >= total / RAREST_ANALYSIS ? analysis : []));
  return Object.fromEntries([...counts].map(([tag, own]) => [tag, kept(own).length > 0 ? kept(own).sort() : ["_\t_"]]));
}

/** A lexicon, and the labels of the tagger that goes with it. `before` is changed. */
export function learnLexicon(
  corpora: Corpus[],
  tags: string[],
  before?: StoredLexicon,
): { lexicon: StoredLexicon } & Pick<Manifest, "xpos" | "feats"> {
  const sentences = corpora.flatMap(sentencesOf);
  const { forms = emptyRewrites(), lemmas = emptyRewrites(), marksClitics = false } = before ?? {};
  const pairs = sentences.flatMap(formPairs);
  learnRewrites(forms, pairs, false);
  learnRewrites(lemmas, corpora.flatMap(lemmaPairs), true);
  const analyses = analysesOf(corpora, tags, before?.analyses);
  const column = (at: number): string[] =>
    [
      ...new Set(
        Object.values(analyses)
          .flat()
          .map((analysis) => analysis.split("\t")[at]),
      ),
    ].sort();
  const hasArabic = pairs.some(({ word }) => /\p{sc=Arabic}/u.test(word));
  return {
    lexicon: {
      format: LEXICON_FORMAT,
      analyses,
      marksClitics: hasArabic ? sentences.some(hasClitics) : marksClitics,
      forms,
      lemmas,
    },
    xpos: column(0),
    feats: column(1),
  };
}
