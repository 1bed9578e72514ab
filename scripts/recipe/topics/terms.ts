/** What the table of meanings is fitted to: its rows, how telling each is, and sentences of raw text. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../../../src/formats/io/files.ts";
import { readRecords } from "../../../src/formats/records/records.ts";
import { BUNDLED_MODELS } from "../../../src/model/folder/locate.ts";
import { Random } from "../../../src/random.ts";
import { normalize } from "../../../src/text/forms.ts";
import { isStopWord } from "../../../src/topics/lexical/terms.ts";
import { type Run, runs, stem } from "../../../src/topics/lexical/words.ts";
import { Vocabulary, type VocabularyFile, WORD_START } from "../../../src/topics/model/vocabulary.ts";
import { sentencesOf, splitOfLine } from "./documents.ts";

/** A kind of text, and how much it adds to the table. */
export interface Kind {
  files: string[];
  /** How many characters of each file are counted. */
  characters: number;
  stems: number;
  sentences: number;
}

/** Longer sentences are cut: the encoder's time goes further on short ones. */
const SENTENCE_BYTES = 190;
/** A row weighs nothing if it is as common as this, in bits of information, and 1 if it is as rare as that. */
const [COMMON, RARE] = [5, 15];
const STOP_WORD_WEIGHT = 0.4;
/** The weight of a piece that is only the middle or end of a word. */
const FRAGMENT_WEIGHT = 0.5;

async function readSentences({ files, characters }: Kind): Promise<string[]> {
  const sentences: string[] = [];
  for (const file of files) {
    let read = 0;
    for await (const { value, line } of readRecords(readLines(file), file)) {
      if (read > characters) break;
      if (splitOfLine(line) !== "train") continue;
      const lines = typeof value.text === "string" ? value.text.split("\n") : (value.paragraphs as string[][]).flat();
      // The start of each of many documents has more subjects than the whole of a few.
      for (const sentence of lines.slice(0, 400).flatMap(sentencesOf)) {
        sentences.push(sentence);
        read += sentence.length;
      }
    }
  }
  return sentences;
}

type Counted = Run & { count: number };

/** The runs of some sentences, the commonest first. */
function countRuns(sentences: string[]): Counted[] {
  const counts = new Map<string, Counted>();
  for (const sentence of sentences) {
    for (const run of runs(sentence)) {
      const known = counts.get(run.form);
      if (known) known.count++;
      else counts.set(run.form, { ...run, count: 1 });
    }
  }
  return [...counts.values()].sort((a, b) => b.count - a.count);
}

/** The commonest stems of words that are several pieces, each with its commonest spelling. */
function commonStems(counted: Counted[], pieces: Vocabulary): [stem: string, form: string][] {
  const stems = new Map<string, { form: string; count: number }>();
  for (const run of counted) {
    if (run.unspaced || /\p{N}/u.test(run.letters) || pieces.rowsOf(run).length < 2) continue;
    const key = stem(run.letters);
    const { form, count } = stems.get(key) ?? { form: normalize(run.form), count: 0 };
    stems.set(key, { form, count: count + run.count });
  }
  return [...stems].sort((a, b) => b[1].count - a[1].count).map(([key, { form }]) => [key, form]);
}

/** The pieces of the bundled models that a word in lower case can have. */
function wordPieces(most: number): VocabularyFile["pieces"] {
  const { model } = JSON.parse(readFileSync(join(BUNDLED_MODELS, "small", "tokenizer.json"), "utf8"));
  const isOfWord = (piece: string) => /^\u2581?[\p{L}\p{M}]+$/u.test(piece) && piece === piece.toLowerCase();
  return [
    ["<unk>", 0],
    ...(model.vocab as VocabularyFile["pieces"]).filter(([piece]) => isOfWord(piece)).slice(0, most),
  ];
}

/** Each row's largest share of any kind of text, so that no language looks rare for being little seen. */
function largestShares(kinds: Counted[][], vocabulary: Vocabulary): Float64Array {
  const largest = new Float64Array(vocabulary.size);
  for (const counted of kinds) {
    const counts = new Float64Array(vocabulary.size);
    for (const run of counted) for (const row of vocabulary.rowsOf(run)) counts[row] += run.count;
    const total = counts.reduce((sum, count) => sum + count, 10_000);
    for (const [row, count] of counts.entries()) largest[row] = Math.max(largest[row], count / total);
  }
  return largest;
}

function weightOf(text: string, share: number, isFragment: boolean): number {
  const rarity = Math.min(1, Math.max(0.02, (-Math.log2(share) - COMMON) / (RARE - COMMON)));
  return rarity * (isFragment ? FRAGMENT_WEIGHT : isStopWord(text.toLowerCase()) ? STOP_WORD_WEIGHT : 1);
}

function shortened(sentence: string): string {
  const kept = sentence.slice(0, (sentence.length * SENTENCE_BYTES) / Buffer.byteLength(sentence));
  return (kept.length < sentence.length ? kept.replace(/ \S{0,20}$/, "") : kept).toWellFormed();
}

export interface Terms {
  vocabulary: VocabularyFile;
  /** For each row, a text that the encoder can read, and how much it says of a subject, from 0 to 1. */
  rows: { text: string; weight: number }[];
  sentences: { text: string; rows: number[] }[];
}

export async function chooseTerms(kinds: Kind[], mostPieces: number): Promise<Terms> {
  const pieces = wordPieces(mostPieces);
  const piecesAlone = new Vocabulary({ pieces, stems: [] });
  const random = new Random(1);
  const [stems, counted, sampled]: [Map<string, string>, Counted[][], string[]] = [new Map(), [], []];
  for (const kind of kinds) {
    const sentences = (await readSentences(kind)).map((sentence) => sentence.split(" ").map(normalize).join(" "));
    counted.push(countRuns(sentences));
    const fresh = commonStems(counted[counted.length - 1], piecesAlone).filter(([key]) => !stems.has(key));
    for (const [key, form] of fresh.slice(0, kind.stems)) stems.set(key, form);
    const long = [...new Set(sentences)].filter((sentence) => Buffer.byteLength(sentence) > 30);
    sampled.push(...random.shuffled(long).slice(0, kind.sentences).map(shortened));
  }

  const file = { pieces, stems: [...stems.keys()] };
  const vocabulary = new Vocabulary(file);
  const shares = largestShares(counted, vocabulary);
  const spellings = [...pieces.map(([piece]) => piece), ...Array.from(stems.values(), (form) => WORD_START + form)];
  return {
    vocabulary: file,
    rows: spellings.map((spelling, row) => {
      const text = spelling.replace(WORD_START, "");
      return { text, weight: weightOf(text, shares[row], text === spelling && !runs(text)[0]?.unspaced) };
    }),
    sentences: sampled.map((text) => ({ text, rows: runs(text).flatMap((run) => vocabulary.rowsOf(run)) })),
  };
}
