/**
 * Conjugates CAMeL Morph's verbs. A form is a row of morphemes, each of which has several allomorphs. An allomorph sets
 * some conditions (COND-S), and needs others (COND-T) to be set by the rest of the row.
 */
import { boundSpellings, type Entry, type Kind } from "./entries.ts";
import { arabic, lemmaOf, type Row, readSheet } from "./sheets.ts";

const ASPECTS: [sheet: string, kind: Kind][] = [
  ["PV", "perfect"],
  ["IV", "imperfect"],
  ["CV", "imperative"],
];
const BEFORE_PRONOUN = "enc0";

const terms = (conditions: string): string[] => conditions.split(/\s+/).filter((term) => !/^(_?|else|!.*)$/.test(term));
const fits = (row: Row, set: string[]): boolean =>
  terms(row["COND-T"]).every((term) => term.split("||").some((condition) => set.includes(condition)));

/** The most particular allomorph that fits. Its conditions are added to `set`. */
function choose(allomorphs: Row[], set: string[]): string {
  const [best] = allomorphs
    .filter((row) => fits(row, set))
    .sort((a, b) => terms(b["COND-T"]).length - terms(a["COND-T"]).length);
  set.push(...terms(best?.["COND-S"] ?? ""));
  return arabic(best?.FORM ?? "");
}

interface Affixes {
  cell: string;
  prefix: string;
  suffix: string;
  /** The suffix before a pronoun. */
  bound: string;
}

/** The affixes of every person, and of the indicative and the jussive. They depend on a stem's conditions alone. */
function paradigm(morphemes: Row[], sheet: string, stem: Row): Affixes[] {
  const ofClass = (name: string): Row[] => morphemes.filter(({ CLASS }) => CLASS === `[${name}]`);
  const suffixes = morphemes.filter(({ CLASS }) => new RegExp(`^\\[${sheet}Suff(\\.[IJ]\\.\\w+)?]`).test(CLASS));
  const cellOf = ({ CLASS, FUNC }: Row): string => `${CLASS} ${FUNC}`;
  return [...new Set(suffixes.map(cellOf))].flatMap((cell) => {
    const [alone, bound] = [[], [BEFORE_PRONOUN]].map((set) => {
      set.push(...terms(stem["COND-S"]));
      const allomorphs = suffixes.filter((row) => cellOf(row) === cell);
      const ending = choose(allomorphs, set);
      const person = choose(ofClass(`IVPref.${cell.split(".").at(-1)}`), set);
      const prefix = sheet === "IV" ? person + choose(ofClass("IVPreBuff"), set) : "";
      return fits(stem, set) ? { prefix, suffix: choose(ofClass(`${sheet}Buff`), set) + ending } : undefined;
    });
    return alone && bound ? { cell, ...alone, bound: bound.suffix } : [];
  });
}

/** Without vowel signs, only a weak verb's passive differs from its active: يقال, يدعى, يوجد, قيل, دعي. */
function passiveOf({ form, lemma, kind, cell }: Entry): string {
  if (!/3[MF]S$/.test(cell) || cell.includes(".J.")) return form;
  if (kind === "imperfect") {
    if (lemma.length === 3 && lemma[0] === "و" && form.length === 3) return form[0] + lemma;
    return /ا.$/.test(lemma)
      ? form.replace(/[وي](?=.$)/, "ا")
      : /[ىا]$/.test(lemma)
        ? form.replace(/[وي]$/, "ى")
        : form;
  }
  const passive = /^(.|أ.|است.)ا.$/.test(lemma) ? lemma.replace(/ا(?=.$)/, "ي") : lemma.replace(/[ىا]$/, "ي");
  return passive === lemma ? form : passive + (cell.endsWith("FS") ? "ت" : "");
}

export function* conjugate(corpora: string): Generator<Entry> {
  const morphemes = readSheet(corpora, "Verb-MORPH");
  for (const [sheet, kind] of ASPECTS) {
    const paradigms = new Map<string, Affixes[]>();
    for (const row of readSheet(corpora, `Verb-LEX-${sheet}`)) {
      const conditions = `${row["COND-T"]}/${row["COND-S"]}`;
      if (!paradigms.has(conditions)) paradigms.set(conditions, paradigm(morphemes, sheet, row));
      const [stem, lemma] = [arabic(row.FORM), lemmaOf(row)];
      const isTransitive = !row["COND-S"].includes("intrans");
      const seen = new Set<string>();
      for (const { cell, prefix, suffix, bound } of paradigms.get(conditions) as Affixes[]) {
        const form = prefix + stem + suffix;
        if (seen.has(form)) continue;
        seen.add(form);
        const spellings = isTransitive ? [prefix + stem + bound] : [];
        const entry = {
          form,
          bound: spellings,
          lemma,
          tag: "VERB",
          kind,
          lexeme: `verb ${lemma}`,
          cell: `verb ${cell}`,
        };
        yield entry;
        const passive = passiveOf(entry);
        if (passive !== form) yield { ...entry, form: passive, bound: [], cell: `${entry.cell} passive` };
      }
    }
  }
}

/** UniMorph's verbs come conjugated. */
export function dialectVerb({ lemma, form, features }: { lemma: string; form: string; features: string[] }): Entry {
  const kind = features.includes("PFV") ? "perfect" : features.includes("IPFV") ? "imperfect" : "imperative";
  const cell = `verb ${features.join(";")}`;
  return { form, bound: boundSpellings(form), lemma, tag: "VERB", kind, lexeme: `verb ${lemma}`, cell };
}
