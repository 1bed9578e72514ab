/** The texts that are timed: books from the corpora, and the shorter shapes that are cut from them. */
import { readDocuments } from "../../src/formats/documents.ts";
import { findSet, splitFiles } from "../../src/formats/manifest.ts";

export const BOOKS = { ar: "ar-hindawi-books", en: "en-standard-ebooks", zh: "zh-luxun" };
export type Language = keyof typeof BOOKS;

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** Where each word starts, by Unicode's rules and ICU's dictionary for Chinese, so that all tools share one count. */
function wordStarts(paragraph: string): number[] {
  return Array.from(segmenter.segment(paragraph)).flatMap(({ index, isWordLike }) => (isWordLike ? index : []));
}

export interface Passage {
  text: string;
  words: number;
}

/** Gives out a language's books in passages of whole paragraphs. None comes twice, since a cache would flatter it. */
export class Shelf {
  private readonly paragraphs: AsyncGenerator<string>;

  constructor(language: Language, corpora: string) {
    async function* paragraphs(): AsyncGenerator<string> {
      for (const file of splitFiles(findSet(BOOKS[language], ["text"]), "train", corpora))
        for await (const { text } of readDocuments(file)) yield* text.split("\n").filter((line) => line.trim() !== "");
    }
    this.paragraphs = paragraphs();
  }

  async take(least: number): Promise<Passage> {
    const taken: string[] = [];
    let words = 0;
    while (words < least) {
      const { done, value } = await this.paragraphs.next();
      if (done) throw new Error("the books have run out: ask for fewer rounds");
      taken.push(value);
      words += wordStarts(value).length;
    }
    return { text: taken.join("\n\n"), words };
  }
}

export const RECORD_WORDS = 15;

/** A passage as short records, none longer than RECORD_WORDS. */
export function recordsOf(text: string): string[] {
  return text.split("\n\n").flatMap((paragraph) => {
    const cuts = [0, ...wordStarts(paragraph).filter((_, w) => w > 0 && w % RECORD_WORDS === 0)];
    return cuts.map((cut, c) => paragraph.slice(cut, cuts[c + 1]).trim());
  });
}
