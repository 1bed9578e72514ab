/** The open lexicons: CAMeL Morph's sheets, which are in Buckwalter's transliteration, and UniMorph's tables. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { normalize } from "../../../src/text/forms.ts";

export type Row = Record<string, string>;

const BUCKWALTER = "'|>&<}AbptvjHxd*rzs$SDTZEgfqklmnhwYy{";
const ARABIC = "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيا";
const LETTERS = new Map([...BUCKWALTER].map((letter, i) => [letter, ARABIC[i]]));

/** Buckwalter's letters as Arabic ones, without vowel signs. */
export const arabic = (buckwalter: string): string =>
  buckwalter.replace(/./g, (letter) => LETTERS.get(letter) ?? "").replace("أا", "آ");

export const lemmaOf = ({ LEMMA }: Row): string => arabic(LEMMA.split(/[-_]/)[0]);

const unzip = (...path: string[]): string => gunzipSync(readFileSync(join(...path))).toString();

export function readSheet(corpora: string, name: string): Row[] {
  const rows: Row[] = parse(unzip(corpora, "open/morphology/ar-camel-morph", `MSA-${name}.csv.gz`), { columns: true });
  return rows.filter(({ DEFINE }) => DEFINE === "LEXICON" || DEFINE === "MORPH");
}

/** The Gulf and the Egyptian forms. */
export function readUnimorph(corpora: string): { lemma: string; form: string; features: string[] }[] {
  return ["afb", "arz"].flatMap((dialect) =>
    unzip(corpora, "open/morphology", `${dialect}-unimorph/forms.tsv.gz`)
      .trim()
      .split("\n")
      .map((line) => line.split("\t"))
      .map(([lemma, form, features]) => ({
        lemma: normalize(lemma),
        form: normalize(form),
        features: features.split(";"),
      })),
  );
}
