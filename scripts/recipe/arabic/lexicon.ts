/** All the entries: function words, names, verbs and nominals. */
import type { Sentence, Word } from "../../../src/document/document.ts";
import { normalize } from "../../../src/text/forms.ts";
import { boundSpellings, type Entry, type Kind } from "./entries.ts";
import { formsOf, nominals } from "./nominals.ts";
import { arabic, lemmaOf, readSheet, readUnimorph } from "./sheets.ts";
import { isArabic, type Text } from "./text.ts";
import { conjugate, dialectVerb } from "./verbs.ts";

const FUNCTION_TAGS = ["ADP", "CCONJ", "DET", "PART", "PRON", "SCONJ"];
const PREPOSITIONS_WITH_YA = /^(على|إلى|لدى)$/;

function invariable(form: string, kind: Kind, tag = "X", lemma = form): Entry {
  const bound = PREPOSITIONS_WITH_YA.test(form) ? [form.replace("ى", "ي")] : boundSpellings(form);
  const takesPronoun = kind === "preposition";
  return {
    form,
    bound: takesPronoun ? bound : [],
    lemma,
    tag,
    kind,
    lexeme: `word ${form}`,
    cell: "word",
    onlyBound: form.length === 1,
  };
}

/** Those of the treebank, and those of CAMeL Morph that have no clitic in them. */
function functionWords(corpora: string, treebank: Sentence[]): Entry[] {
  const kinds = new Map<string, Kind>();
  for (const row of readSheet(corpora, "Other-LEX")) {
    if (/prc|enc|abbrev|interj|pos:noun /.test(row.FEAT) || /PRON/.test(row.CLASS) !== /prep|pseudo/.test(row.FEAT))
      continue;
    kinds.set(lemmaOf(row), /PRON/.test(row.CLASS) ? "preposition" : /PREP/.test(row.CLASS) ? "name" : "particle");
    if (/pron/.test(row.FEAT)) kinds.set(arabic(row.FORM), kinds.get(lemmaOf(row)) as Kind);
  }
  const isEnclitic = ({ multiwords }: Sentence, { id, upos }: Word): boolean =>
    upos === "PRON" && multiwords.some(({ last }) => last === id);
  const closed = treebank.flatMap((sentence) =>
    sentence.words.filter((word) => FUNCTION_TAGS.includes(word.upos) && !isEnclitic(sentence, word)),
  );
  for (const { form, upos } of closed) {
    const takesPronoun = /^(ADP|DET|SCONJ)$/.test(upos) && !/(ا|[^ل]ى)$/.test(form);
    if (takesPronoun || !kinds.has(normalize(form)))
      kinds.set(normalize(form), takesPronoun ? "preposition" : "particle");
  }
  return [...kinds]
    .filter(([form]) => isArabic(form) && (form.length > 1 || /[بل]/.test(form)))
    .map(([form, kind]) => invariable(form, form.length === 1 ? "preposition" : kind));
}

export interface Lexicons {
  standard: Entry[];
  dialect: Entry[];
}

/** `treebank` has Arabic trees, with their forms restored. */
export function lexicons(corpora: string, text: Text, treebank: Sentence[]): Lexicons {
  const closed = functionWords(corpora, treebank);
  const names = readSheet(corpora, "Noun-Prop-LEX").flatMap(formsOf);
  const verbs = [...conjugate(corpora)];
  const others = new Set(
    [...closed, ...verbs].flatMap(({ form, kind }) => (form.startsWith("ال") && kind !== "imperative" ? form : [])),
  );
  const unimorph = readUnimorph(corpora).filter(({ form }) => isArabic(form) && form.length > 2);
  return {
    standard: [
      ...closed,
      ...names.filter((name) => name.length > 2).map((name) => invariable(name, "name")),
      ...verbs,
      ...nominals(
        corpora,
        text,
        treebank.flatMap(({ words }) => words),
        others,
      ),
    ],
    dialect: unimorph.map((row): Entry => {
      if (row.features[0] === "V") return dialectVerb(row);
      const kind = row.features.includes("DEF") ? "definite" : "nominal";
      const [bound, cell] = kind === "definite" ? [[], "nominal definite"] : [boundSpellings(row.form), "nominal bare"];
      return {
        form: row.form,
        bound,
        lemma: row.lemma,
        tag: "NOUN",
        kind,
        lexeme: `nominal ${row.form.replace(/^ال/, "")}`,
        cell,
      };
    }),
  };
}
