/** The recipe's own copies of the corpora: split by document, without any held-out sentence, and in both Chinese scripts. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Converter } from "opencc-js";
import { readDocuments } from "../../src/formats/documents.ts";
import { readLines, readText, writeOutput } from "../../src/formats/io/files.ts";
import { bundledSets, type DataSet, findSet, SPLITS, type Split, splitFiles } from "../../src/formats/manifest.ts";
import { readRecords } from "../../src/formats/records/records.ts";
import { normalize } from "../../src/text/forms.ts";
import { type Context, checksum, type Job } from "./stages.ts";

const simplify = Converter({ from: "t", to: "cn" });
const traditionalize = Converter({ from: "cn", to: "t" });
const lettersOf = (text: string): string => normalize(text).replace(/\P{L}/gu, "");
const languageOf = (set: DataSet): string => set.language.split("-")[0];
/** A sentence is recognised in other text by this many of its opening letters. */
const overlapOf = (language: string): number => (language === "zh" ? 20 : 40);

/** These sets were published whole. They lend documents to measure on, by position, so translations are split alike. */
export const isSplitHere = ({ name }: DataSet): boolean => /hindawi|speech|ntrex|multilegalsbd/.test(name);
export const splitAt = (document: number): Split =>
  document % 10 === 3 ? "dev" : document % 10 === 8 ? "test" : "train";

/** The opening letters of every development and test sentence. */
async function heldOutOpenings(sets: DataSet[], corpora: string, language: string): Promise<Set<string>> {
  const openings = new Set<string>();
  for (const set of sets) {
    if (languageOf(set) !== language || (set.kind !== "treebank" && set.kind !== "sentences")) continue;
    for (const file of [...(set.splits.dev ?? []), ...(set.splits.test ?? [])]) {
      for await (const { sentences } of readDocuments(join(corpora, file))) {
        for (const { text } of sentences) openings.add(lettersOf(text).slice(0, overlapOf(language)));
      }
    }
  }
  return openings;
}

function withoutHeldOut(text: string, language: string, openings: Set<string>): string {
  const size = overlapOf(language);
  const isHeldOut = (line: string): boolean => {
    const letters = lettersOf(line);
    for (let at = 0; at + size <= letters.length; at++) if (openings.has(letters.slice(at, at + size))) return true;
    return false;
  };
  return text
    .split("\n")
    .filter((line) => !isHeldOut(line))
    .join("\n");
}

/** A transcriber's stop or question mark before a capital ends a sentence, unless it closes a title or an initial. */
const sentencesOfTurn = (turn: string): string[] =>
  turn.trim().split(/(?<=[.?!]["”]?)(?<!\b(?:Mr|Mrs|Ms|Dr|St|No|vs|[A-Z])\.|\.\.) +(?=["“]?\p{Lu})/u);

async function copySet(set: DataSet, corpora: string, folder: string, openings: Set<string>): Promise<void> {
  const [file] = splitFiles(set, "train", corpora);
  const lines: Record<Split, string[]> = { train: [], dev: [], test: [] };
  let count = 0;
  for await (const { value } of readRecords(readLines(file), file)) {
    const split = isSplitHere(set) ? splitAt(count) : "train";
    if (typeof value.text === "string" && split === "train") {
      const kept = withoutHeldOut(value.text, languageOf(set), openings);
      value.text = languageOf(set) === "zh" && count % 5 === 4 ? traditionalize(kept) : kept;
    }
    if (typeof value.text === "string" && set.name.includes("speech")) {
      const turns = value.text.replace(/ ?<[^>]*>/g, "").split("\n");
      value.paragraphs = turns.filter((turn) => turn.trim() !== "").map(sentencesOfTurn);
      value.text = undefined;
    }
    lines[split].push(`${JSON.stringify(value)}\n`);
    count++;
  }
  for (const split of SPLITS)
    if (lines[split].length > 0) await writeOutput(join(folder, `${set.name}.${split}.jsonl`), lines[split]);
}

/** Cell by cell, so that phrases are converted within words, and the text stays what its words spell. */
async function simplifyTreebank(file: string, to: string): Promise<void> {
  let text = "";
  for await (const chunk of readText(file)) text += chunk;
  const simplified = text
    .replace(/^#.*\n/gm, "")
    .replace(/\p{sc=Han}+/gu, simplify)
    .replaceAll("「", "“")
    .replaceAll("」", "”");
  await writeOutput(to, [simplified]);
}

async function copySets(sets: DataSet[], corpora: string, folder: string): Promise<void> {
  const copied = sets.filter((set) => set.open && (set.kind === "text" || isSplitHere(set)));
  for (const language of new Set(copied.map(languageOf))) {
    const openings = await heldOutOpenings(sets, corpora, language);
    for (const set of copied) if (languageOf(set) === language) await copySet(set, corpora, folder, openings);
  }
  for (const name of ["zh-gsd", "zh-pud"]) {
    const [file] = splitFiles(findSet(name, ["treebank"], sets), "train", corpora);
    await simplifyTreebank(file, join(folder, `${name}-simplified.conllu`));
  }
}

/** Writes NAME.SPLIT.jsonl for each open set of raw text or that is split here, and NAME-simplified.conllu. */
export async function prepare({ corpora }: Context): Promise<Job> {
  const sets = bundledSets();
  const files = sets.filter(({ open }) => open).flatMap(({ splits }) => Object.values(splits).flat());
  return {
    settings: files.map((file) => [file, checksum(readFileSync(join(corpora, file)))]),
    run: (out) => copySets(sets, corpora, out),
  };
}
