/** Nouns and adjectives: every stem that raw text shows under the article, with its lemma. */
import type { Word } from "../../../src/document/document.ts";
import { normalize } from "../../../src/text/forms.ts";
import { boundSpellings, type Entry } from "./entries.ts";
import { brokenPlurals } from "./plurals.ts";
import { arabic, lemmaOf, type Row, readSheet, readUnimorph } from "./sheets.ts";
import { addTo, isArabic, largest, type Text } from "./text.ts";

const ENDINGS: Record<string, string[]> = {
  MS: [""],
  MD: ["ان", "ين"],
  MP: ["ون", "ين"],
  FS: ["ة"],
  FD: ["تان", "تين"],
  FP: ["ات"],
};
/** The sheets leave a weak last letter off a stem, and name it in a condition. */
const LAST_LETTERS: [RegExp, string][] = [
  [/#A'/, "ء"],
  [/#aY/, "ى"],
  [/#aA/, "ا"],
  [/#iy/, "ي"],
  [/#a>/, "أ"],
];

export const stemOf = (row: Row): string =>
  arabic(row.FORM) + (LAST_LETTERS.find(([condition]) => condition.test(row["COND-S"]))?.[1] ?? "");

export const formsOf = (row: Row): string[] =>
  row["COND-T"].split("||").flatMap((cell) => (ENDINGS[cell] ?? [""]).map((ending) => stemOf(row) + ending));

/** How often each stem is written under the article. `others` are words that only look so, such as التقى. */
function definiteStems(text: Text, others: Set<string>): Map<string, number> {
  const stems = new Map<string, number>();
  text.types.forEach((type, id) => {
    const stem = /^(?:و?[بك]?ال|لل)(..+)$/.exec(type)?.[1];
    if (stem && isArabic(stem) && !others.has(`ال${stem}`) && text.count(`ال${stem}`) > 0)
      addTo(stems, stem, text.counts[id]);
  });
  // The dialects' اللي would make a noun of لي, which like به and لك is a preposition and a pronoun.
  return new Map([...stems].filter(([stem, count]) => count > 1 && !/^[بل][يكه]$/.test(stem)));
}

/** The singular of a sound plural or a dual, if the counts bear it out. */
function soundSingular(stem: string, count: (stem: string) => number): string | undefined {
  const [, start, ending] = /^(..+?)(ات|ون|ين|ان)$/.exec(stem) ?? [];
  if (ending === "ات") {
    const weights = new Map([[stem, count(stem) / 100]]);
    for (const [singular, weight] of [
      [`${start}ة`, 30],
      [start, 1],
      [start.replace(/[وي]$/, "اة"), 1],
      [start.replace(/و$/, "ة"), 1],
      [start.replace(/ي$/, "ى"), 10],
    ] as const)
      weights.set(singular, Math.max(weights.get(singular) ?? 0, weight * count(singular)));
    return largest(weights) === stem && stem.length > 5 ? `${start}ة` : largest(weights);
  }
  if (ending === undefined) return undefined;
  const inflects = ["ون", "ين", "ان"].some((other) => other !== ending && count(start + other) > count(stem) / 30);
  const feminine = start.replace(/ت$/, "ة");
  if (feminine !== start && ending !== "ون" && count(feminine) > count(stem)) return feminine;
  const isDual = ending !== "ون" && count(`${start}ون`) < count(stem) / 30;
  const isParticiple = /^م.../.test(start) && ending !== "ان";
  const least = count(stem) * (isDual && !isParticiple ? 3 : 0.05);
  return (inflects || isParticiple) && count(start) > least ? start : undefined;
}

/** UniMorph's nouns with their lemmas, in the spelling of the standard language. Its plurals are often marked singular. */
function dialectLemmas(corpora: string, stems: Map<string, number>): Map<string, string> {
  const standard = (word: string): string =>
    largest(
      new Map(
        [word, ...["أ", "إ", "آ"].map((alif) => word.replace(/^ا/, alif))].map((own) => [own, stems.get(own) ?? 0]),
      ),
    );
  const nouns = readUnimorph(corpora).filter(({ features }) => features[0] === "N" && features.includes("INDF"));
  const pairs = nouns.map(({ form, lemma }) => [standard(form), standard(lemma)] as const);
  return new Map(pairs.filter(([form, lemma]) => !form.startsWith(lemma) && !/[ةت]$/.test(form)));
}

/** The commonest lemma of each of a treebank's stems that has one of these tags. */
function treebankLemmas(words: Word[], tags: string[]): Map<string, string> {
  const counts = new Map<string, Map<string, number>>();
  for (const { form, lemma } of words.filter(({ upos }) => tags.includes(upos))) {
    const stem = normalize(form).replace(/^ال(?=..)/, "");
    addTo(counts.get(stem) ?? (counts.set(stem, new Map()).get(stem) as Map<string, number>), lemma);
  }
  return new Map([...counts].map(([stem, lemmas]) => [stem, largest(lemmas)]));
}

/** A stem's words: definite, bare, in the indefinite accusative, and without the ن that a plural loses before a genitive. */
function* decline(stem: string, lemma: string, tag: string): Generator<Entry> {
  const shared = { lemma, tag, lexeme: `nominal ${stem}`, bound: [] };
  const hasNun = lemma !== stem && /[وي]ن$|ان$/.test(stem) && stem.startsWith(lemma.replace(/ة$/, "ت"));
  yield { ...shared, form: `ال${stem}`, kind: "definite", cell: "nominal definite" };
  yield { ...shared, form: stem, bound: hasNun ? [] : boundSpellings(stem), kind: "nominal", cell: "nominal bare" };
  if (hasNun)
    yield {
      ...shared,
      form: stem.slice(0, -1),
      bound: [stem.slice(0, -1)],
      kind: "nominal",
      cell: "nominal construct",
    };
  else if (!/(ة|ى|ا|اء|ات)$/.test(stem))
    yield { ...shared, form: `${stem.replace(/يء$/, "يئ")}ا`, kind: "particle", cell: "nominal accusative" };
}

/** A stem that may be an adjective has entries under both tags, since its lemmas may differ: سلبية is سلبي only as one. */
export function* nominals(corpora: string, text: Text, treebank: Word[], others: Set<string>): Generator<Entry> {
  const stems = definiteStems(text, others);
  const count = (stem: string): number => stems.get(stem) ?? 0;
  const rows = ["Adj", "Adj-Comp", "Adj-Num"].flatMap((sheet) => readSheet(corpora, `${sheet}-LEX`));
  const masculines = new Set(rows.map(lemmaOf));
  // A word that is a lemma itself is taken for that, and not for another's plural.
  const adjectives = new Map([
    ...rows.flatMap((row) => formsOf(row).map((form) => [form, lemmaOf(row)] as const)),
    ...[...masculines].map((lemma) => [lemma, lemma] as const),
    ...treebankLemmas(treebank, ["ADJ"]),
  ]);
  const nouns = treebankLemmas(treebank, ["NOUN"]);
  const singulars = new Set([...nouns.values()]);
  const plurals = new Map([
    ...brokenPlurals(text, stems, masculines, singulars, dialectLemmas(corpora, stems)),
    ...nouns,
  ]);
  for (const stem of new Set([...stems.keys(), ...nouns.keys()])) {
    const lemma = plurals.get(stem) ?? soundSingular(stem, count) ?? stem;
    yield* decline(stem, lemma, "NOUN");
    const adjective = adjectives.get(stem) ?? (/ية?$/.test(lemma) ? lemma.replace(/ة$/, "") : undefined);
    if (adjective) yield* decline(stem, adjective, "ADJ");
  }
}
