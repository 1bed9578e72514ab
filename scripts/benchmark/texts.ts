/** The texts that are timed. No model has learnt from any of them, since a cascade has fewer doubts about text that it knows. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readDocuments } from "../../src/formats/documents.ts";
import { readLines } from "../../src/formats/io/files.ts";
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { Random } from "../../src/random.ts";
import { splitAt } from "../recipe/prepare.ts";

const UNSEEN = { ar: "ar-hindawi-open", en: "en-gum", zh: "zh-gcdt" };
/** Warming up is not timed, so it takes training text, and leaves the little that is unseen for the rounds. */
const WARM_UP = { ar: "ar-hindawi-children", en: "en-standard-ebooks", zh: "zh-luxun" };
const TWEETS = "restricted/morphology/ar-qcri-dialects";

export type Language = keyof typeof UNSEEN;
export const LANGUAGES = Object.keys(UNSEEN) as Language[];

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** Where each word starts, by Unicode's rules and ICU's dictionary for Chinese, so that all tools share one count. */
function wordStarts(paragraph: string): number[] {
  return Array.from(segmenter.segment(paragraph)).flatMap(({ index, isWordLike }) => (isWordLike ? index : []));
}

export interface Passage {
  text: string;
  words: number;
}

async function paragraphsOf(name: string, corpora: string, keeps = (_document: number) => true): Promise<string[]> {
  const [file] = splitFiles(findSet(name, ["text", "treebank", "sentences"]), "train", corpora);
  const texts: string[] = [];
  for await (const { text } of readDocuments(file)) texts.push(text);
  return texts
    .filter((_, document) => keeps(document))
    .flatMap((text) => text.replace(/^#+ /gm, "").split("\n"))
    .filter((line) => line.trim() !== "");
}

/** The files have a word a row, and a row EOS after each tweet. */
async function readTweets(corpora: string): Promise<string[]> {
  const words: string[] = [];
  for (const file of readdirSync(join(corpora, TWEETS)).sort()) {
    for await (const lines of readLines(join(corpora, TWEETS, file)))
      words.push(...lines.filter((line) => /^\d/.test(line)).map((line) => line.split("\t")[4]));
  }
  return words
    .join(" ")
    .split(/ EOS ?/)
    .slice(0, -1);
}

/** Gives out paragraphs in a shuffled order, so that each passage has all the genres. None comes twice, since a cache would flatter it. */
export class Shelf {
  private readonly paragraphs: string[];

  private constructor(paragraphs: string[]) {
    this.paragraphs = new Random(1).shuffled(paragraphs);
  }

  /** The Arabic books that the recipe holds out, or a restricted set, which it never reads. */
  static async unseen(language: Language, corpora: string): Promise<Shelf> {
    const keeps = (document: number): boolean => language !== "ar" || splitAt(document) === "test";
    return new Shelf(await paragraphsOf(UNSEEN[language], corpora, keeps));
  }

  static async tweets(corpora: string): Promise<Shelf> {
    return new Shelf(await readTweets(corpora));
  }

  static async warmUp(language: Language, corpora: string): Promise<Shelf> {
    return new Shelf(await paragraphsOf(WARM_UP[language], corpora));
  }

  take(least: number): Passage {
    const taken: string[] = [];
    let words = 0;
    while (words < least) {
      const paragraph = this.paragraphs.pop();
      if (paragraph === undefined) throw new Error("the text has run out: ask for fewer rounds, or a smaller scale");
      taken.push(paragraph);
      words += wordStarts(paragraph).length;
    }
    return { text: taken.join("\n\n"), words };
  }
}

const RECORD_WORDS = 15;

/** A passage as short records, none longer than RECORD_WORDS. */
export function recordsOf(text: string): string[] {
  return text.split("\n\n").flatMap((paragraph) => {
    const cuts = [0, ...wordStarts(paragraph).filter((_, w) => w > 0 && w % RECORD_WORDS === 0)];
    return cuts.map((cut, c) => paragraph.slice(cut, cuts[c + 1]).trim());
  });
}
