/** Xue and Yang's (2011) maximum-entropy classifier of Chinese commas, over dependency trees in place of their phrase structures. */
import type { Word } from "../../document/document.ts";
import { type Evidence, fitRegression, regress } from "../../model/adapter/logistic.ts";

/** A comma in a model's parse of its sentence. */
export interface ParsedComma {
  words: Word[];
  /** Its index in `words`, or -1 if the parser made it part of another word. */
  at: number;
}

/** A word is a feature if the training parses have it more often than this, anywhere or at the start of a sentence. */
const FREQUENT = { word: 20, opener: 3 };

function frequentForms(words: Word[], least: number): Set<string> {
  const counts = new Map<string, number>();
  for (const { form } of words) counts.set(form, (counts.get(form) ?? 0) + 1);
  return new Set([...counts].flatMap(([form, count]) => (count > least ? form : [])));
}

const isMark = (word: Word): boolean => word.upos === "PUNCT";
const holds = (side: Word[], pattern: RegExp): boolean =>
  side.some(({ upos, deprel }) => pattern.test(`${upos} ${deprel}`));
const clauseParts = (side: Word[]): string => `${holds(side, /subj/)} ${holds(side, /^(VERB|AUX)/)}`;
/** The relation of a stretch's last word whose head lies outside it. */
const outerRelation = (side: Word[]): string =>
  side.findLast(({ head }) => !side.some(({ id }) => id === head))?.deprel ?? "";

/** The paper's features of words and lengths, and then what the stretch up to the nearest mark on each side holds. */
function cuesOf({ words, at }: ParsedComma, frequent: Set<string>, openers: Set<string>): string[] {
  const [earlier, later] = [words.slice(0, Math.max(at, 0)), words.slice(at + 1)];
  const left = earlier.slice(earlier.findLastIndex(isMark) + 1);
  const right = later.some(isMark) ? later.slice(0, later.findIndex(isMark)) : later;
  const [before, after] = [words[at - 1], words[at + 1]];
  return [
    "bias",
    `before ${before?.upos}`,
    `after ${after?.upos}`,
    `word-before ${frequent.has(before?.form) && before.form}`,
    `word-after ${frequent.has(after?.form) && after.form}`,
    `opener ${openers.has(after?.form) && after.form}`,
    `lengths ${left.length < 5} ${Math.abs(left.length - right.length) > 7}`,
    `left ${clauseParts(left)}`,
    `right ${clauseParts(right)}`,
    `subjects ${holds(earlier, /subj/)} ${holds(right, /subj/)}`,
    `subordinate ${holds(left, /mark|SCONJ/)} ${left[0]?.upos}`,
    `left-relation ${outerRelation(left)}`,
    `right-relation ${outerRelation(right)}`,
  ];
}

/** Learns from labelled commas, and gives a function that says whether another ends a sentence. */
export function trainClassifier(commas: (ParsedComma & { ends: boolean })[]): (comma: ParsedComma) => boolean {
  const sentences = [...new Set(commas.map(({ words }) => words))];
  const frequent = frequentForms(sentences.flat(), FREQUENT.word);
  const openers = frequentForms(
    sentences.map(([first]) => first),
    FREQUENT.opener,
  );
  const evidenceOf = (comma: ParsedComma): Evidence => ({
    prior: 0,
    cues: cuesOf(comma, frequent, openers),
    dense: new Float32Array(),
  });
  const instances = commas.map((comma) => ({ ...evidenceOf(comma), label: Number(comma.ends), weight: 1 }));
  const regression = fitRegression(instances, { cues: 1, dense: 1 });
  return (comma) => regress(regression, evidenceOf(comma)) > 0;
}
