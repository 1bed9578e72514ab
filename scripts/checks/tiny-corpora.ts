/** A folder of corpora with a few of our own sentences at every path that the recipe may read. */
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { writeOutput } from "../../src/formats/io/files.ts";
import { bundledSets, type DataSet } from "../../src/formats/manifest.ts";

/** The recipe holds out one document in eight or ten, so each split gets at least one. */
const DOCUMENTS = 10;
const PARAGRAPHS = 3;
const SENTENCES = 2;

const jsonLines = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** The sample's trees in a language, or else the English ones, with made-up lemmas, XPOS and features. */
function treebank(language: string): string {
  const [arabic, english, chinese] = readFileSync("treebanks/samples/trees.conllu", "utf8").split(/^(?=# newdoc)/m);
  return ({ ar: arabic, zh: chinese }[language] ?? english).replace(
    /^(\d+)\t([^\t]+)\t_\t(\w+)\t_\t_/gm,
    (_, id, form, tag) => [id, form, form.toLowerCase(), tag, tag, tag === "NOUN" ? "Number=Sing" : "_"].join("\t"),
  );
}

/** Documents of paragraphs of sentences. Those for training are not those held out, which the recipe would remove. */
function documents(language: string, split: string): string[][][] {
  const [file] = [language, "en"].map((code) => `scripts/recipe/written/${code}-marks.txt`).filter(existsSync);
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  const own = split === "train" ? lines.slice(12) : lines.slice(0, 12);
  let taken = 0;
  const some = <Item>(length: number, make: () => Item): Item[] => Array.from({ length }, make);
  return some(split === "train" ? DOCUMENTS : 2, () =>
    some(PARAGRAPHS, () => some(SENTENCES, () => own[taken++ % own.length])),
  );
}

function contents({ kind, language: tag }: DataSet, split: string, file: string): string {
  const language = tag.split("-")[0];
  if (kind === "treebank") return treebank(language);
  const all = documents(language, split);
  if (file.endsWith(".csv")) {
    const rows = all.flatMap((paragraphs, d) => paragraphs.flat().map((Sentence) => ({ Sentence, Document: d })));
    return stringify(
      rows.map((row, ID) => ({ ID, ...row })),
      { header: true },
    );
  }
  const section = (sentences: string[], p: number): string => `# ${p}\n${sentences.join(language === "zh" ? "" : " ")}`;
  const records = {
    sentences: (paragraphs: string[][]) => ({ paragraphs }),
    text: (paragraphs: string[][]) => ({ text: paragraphs.map(section).join("\n") }),
    topics: (topics: string[][]) => ({ utterances: topics.flat(), segments: topics.map(({ length }) => length) }),
  };
  return jsonLines(all.map((document, d) => ({ id: String(d), ...records[kind](document) })));
}

const stem = (LEMMA: string, FORM = LEMMA) => ({ DEFINE: "LEXICON", CLASS: "[STEM]", LEMMA, FORM });
const affix = (CLASS: string, FORM: string) => ({ DEFINE: "MORPH", CLASS, FORM });

/** A few words in the layout of CAMeL Morph's sheets. */
const SHEETS: Record<string, object[]> = {
  "Other-LEX": [stem("fiy"), stem("min")].map((row) => ({ ...row, CLASS: "[PREP_PRON]", FEAT: "pos:prep" })),
  "Noun-Prop-LEX": [stem("miSor")],
  "Adj-LEX": [{ ...stem("jadiyd"), "COND-T": "MS||FS" }],
  "Adj-Comp-LEX": [stem(">akobar")],
  "Adj-Num-LEX": [stem(">aw~al")],
  "Verb-LEX-PV": [stem("*ahab"), stem("katab")],
  "Verb-LEX-IV": [stem("katab", "kotub")],
  "Verb-LEX-CV": [stem("katab", "{ukotub")],
  "Verb-MORPH": [affix("[PVSuff]", "at"), affix("[IVSuff.I.3MS]", "u"), affix("[IVPref.3MS]", "ya")],
};
const COLUMNS = ["DEFINE", "CLASS", "FUNC", "LEMMA", "FORM", "FEAT", "COND-T", "COND-S"];
const UNIMORPH = "راح\tرحت\tV;PFV;1;SG\nراح\tيروح\tV;IPFV;3;SG;MASC\nبيت\tالبيت\tN;DEF;SG\nبيت\tبيوت\tN;INDF;PL\n";

/** Of restricted sets it writes only the held-out splits, which `prepare` keeps out of the raw text. */
export async function writeTinyCorpora(folder: string): Promise<void> {
  const files = new Map<string, string>();
  for (const set of bundledSets())
    for (const [split, paths] of Object.entries(set.splits))
      for (const path of set.open || split !== "train" ? paths : []) files.set(path, contents(set, split, path));
  for (const [name, rows] of Object.entries(SHEETS))
    files.set(`open/morphology/ar-camel-morph/MSA-${name}.csv.gz`, stringify(rows, { header: true, columns: COLUMNS }));
  for (const dialect of ["afb", "arz"]) files.set(`open/morphology/${dialect}-unimorph/forms.tsv.gz`, UNIMORPH);
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    await writeOutput(join(folder, path), [text]);
  }
}
