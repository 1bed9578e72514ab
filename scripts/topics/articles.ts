import { readLines } from "../../src/formats/io/files.ts";
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { readRecords, recordText } from "../../src/formats/records/records.ts";
import type { Utterance } from "../../src/topics/input/utterance.ts";

export interface Section {
  heading?: string;
  sentences: Utterance[];
}

export interface Article {
  sections: Section[];
  sentences: Utterance[];
}

/** A rule is enough here: the model has to cope with utterances cut in any way. */
const SENTENCE_END = /(?<=\p{L}{3}[)"”»]?[.!?؟])\s+|(?<=[。！？．])(?![”」）])/u;

function sections(text: string): Section[] {
  const found: Section[] = [{ sentences: [] }];
  for (const line of text.split("\n")) {
    if (line.startsWith("#")) found.push({ heading: line.replace(/^#+\s*/, ""), sentences: [] });
    else {
      const texts = line.split(SENTENCE_END).filter((sentence) => /\p{L}/u.test(sentence));
      const sentences = texts.map((sentence, at) => ({ text: sentence.slice(0, 500), newParagraph: at === 0 }));
      found[found.length - 1].sentences.push(...sentences);
    }
  }
  return found.filter(({ sentences }) => sentences.length > 0);
}

/** The documents of an open set of raw text. Every tenth is for development. */
export async function readArticles(name: string, split: "train" | "dev", corpora: string): Promise<Article[]> {
  const set = findSet(name, ["text"]);
  if (!set.open) throw new Error(`${name} may not train a model that ships`);
  const articles: Article[] = [];
  for await (const record of readRecords(readLines(splitFiles(set, "train", corpora)[0]))) {
    if ((record.line % 10 === 0) !== (split === "dev")) continue;
    const parts = sections(recordText(record));
    const sentences = parts.flatMap((section) => section.sentences);
    if (sentences.length >= 5) articles.push({ sections: parts, sentences });
  }
  return articles;
}
