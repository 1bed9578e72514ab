/** The recipe's derived corpora: raw text without any held-out sentence, and Chinese in its other script. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Converter } from "opencc-js";
import { readDocuments } from "../src/formats/documents.ts";
import { readText, writeOutput } from "../src/formats/io/files.ts";
import { bundledSets, findSet, splitFiles } from "../src/formats/manifest.ts";
import { normalize } from "../src/text/forms.ts";

const OVERLAP = 40;
const simplify = Converter({ from: "t", to: "cn" });
const traditionalize = Converter({ from: "cn", to: "t" });
const lettersOf = (text: string): string => normalize(text).replace(/\P{L}/gu, "");
const overlapOf = (language: string): number => (language === "zh" ? OVERLAP / 2 : OVERLAP);

/** The opening letters of every development and test sentence that is long enough to be recognised. */
async function heldOut(corpora: string, language: string): Promise<Set<string>> {
  const openings = new Set<string>();
  for (const set of bundledSets()) {
    if (set.language.split("-")[0] !== language || (set.kind !== "treebank" && set.kind !== "sentences")) continue;
    for (const file of [...(set.splits.dev ?? []), ...(set.splits.test ?? [])]) {
      for await (const { sentences } of readDocuments(join(corpora, file))) {
        for (const { text } of sentences) openings.add(lettersOf(text).slice(0, overlapOf(language)));
      }
    }
  }
  return openings;
}

async function* cleanText(file: string, language: string, openings: Set<string>): AsyncGenerator<string> {
  const size = overlapOf(language);
  const isHeldOut = (line: string): boolean => {
    const letters = lettersOf(line);
    for (let at = 0; at + size <= letters.length; at++) if (openings.has(letters.slice(at, at + size))) return true;
    return false;
  };
  let count = 0;
  for await (const { id, text } of readDocuments(file)) {
    const kept = text
      .split("\n")
      .filter((line) => !isHeldOut(line))
      .join("\n");
    yield `${JSON.stringify({ id, text: language === "zh" && ++count % 5 === 0 ? traditionalize(kept) : kept })}\n`;
  }
}

export async function prepareData(corpora: string, folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const language of ["ar", "en", "zh"]) {
    const openings = await heldOut(corpora, language);
    for (const set of bundledSets().filter(
      ({ kind, open, name }) => open && kind === "text" && name.startsWith(language),
    )) {
      await writeOutput(
        join(folder, `${set.name}.jsonl.gz`),
        cleanText(splitFiles(set, "train", corpora)[0], language, openings),
      );
    }
  }
  for (const name of ["zh-gsd", "zh-pud"]) {
    let text = "";
    for await (const chunk of readText(splitFiles(findSet(name, ["treebank"]), "train", corpora)[0])) text += chunk;
    // Cell by cell, so that phrases are converted within words, and the text stays what its words spell.
    const simplified = text
      .replace(/^#.*\n/gm, "")
      .replace(/\p{sc=Han}+/gu, simplify)
      .replaceAll("「", "“")
      .replaceAll("」", "”");
    await writeOutput(join(folder, `${name}-simplified.conllu.gz`), [simplified]);
  }
}
