/** Documents with known topics, made from raw text. */
import { readLines } from "../../../src/formats/io/files.ts";
import type { Split } from "../../../src/formats/manifest.ts";
import { readRecords } from "../../../src/formats/records/records.ts";
import type { Random } from "../../../src/random.ts";
import type { Labelled, Utterance } from "../../../src/topics/input/utterance.ts";
import { dialogue } from "./dialogues.ts";
import { dice } from "./dice.ts";

/** A rule is enough here: the model has to cope with utterances cut in any way. */
const SENTENCE_END = /(?<=[\p{L}\p{M}]{3}[)"”»]?[.!?؟])\s+|(?<=[。！？．])(?![”」）])/u;

export const sentencesOf = (paragraph: string): string[] =>
  paragraph.split(SENTENCE_END).filter((sentence) => /\p{L}/u.test(sentence));

/** Raw text is split by the line of each document in its file. */
export const splitOfLine = (line: number): Split => (line % 8 === 3 ? "dev" : line % 8 === 7 ? "test" : "train");

interface Section {
  heading?: string;
  paragraphs: string[];
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [{ paragraphs: [] }];
  for (const line of text.split("\n")) {
    if (line.startsWith("#")) sections.push({ heading: line.replace(/^#+\s*/, ""), paragraphs: [] });
    else if (/\p{L}/u.test(line)) sections[sections.length - 1].paragraphs.push(line);
  }
  return sections.filter(({ paragraphs }) => paragraphs.length > 0);
}

/** The documents of a file of raw text, each as the sections between its headings. */
export async function readSections(file: string, split: Split, most: number): Promise<Section[][]> {
  const documents: Section[][] = [];
  for await (const { value, line } of readRecords(readLines(file), file)) {
    const sections = splitOfLine(line) === split ? sectionsOf(value.text as string) : [];
    if (sections.length > 0 && documents.push(sections) >= most) break;
  }
  return documents;
}

const labelledOf = (topics: Utterance[][]): Labelled => ({
  utterances: topics.flat(),
  segments: topics.map((topic) => topic.length),
});

/** The shapes that prose comes in: bare sentences, sentences in paragraphs, those under headings, or whole paragraphs. */
const SHAPES = ["sentences", "sentences", "paragraphed", "headed", "paragraphs"] as const;
type Layout = (typeof SHAPES)[number];

function shaped(sections: Section[], shape: Layout): Labelled {
  const utterancesOf = (paragraph: string): Utterance[] =>
    shape === "paragraphs"
      ? [{ text: paragraph }]
      : sentencesOf(paragraph).map((text, at) => (shape === "sentences" ? { text } : { text, newParagraph: at === 0 }));
  return labelledOf(
    sections.map(({ heading, paragraphs }) =>
      [...(shape === "headed" && heading ? [heading] : []), ...paragraphs].flatMap(utterancesOf),
    ),
  );
}

/** Longer runs of sections cost much and teach no more. */
const MOST_BYTES = 40_000;

/** Up to `count` sections of a document in a row, from one drawn at random. */
function someSections(document: Section[], count: number, random: Random): Section[] {
  const first = random.between(0, Math.max(0, document.length - count));
  let bytes = 0;
  const fits = ({ paragraphs }: Section, at: number) => {
    bytes += Buffer.byteLength(paragraphs.join(""));
    return bytes < MOST_BYTES || at < 2;
  };
  return document.slice(first, first + count).filter(fits);
}

/** Real sections, of any number, so that a short text on one subject is among them. */
export const excerpt = (documents: Section[][], random: Random): Labelled =>
  shaped(
    someSections(random.pick(documents), random.pick([1, 2, 3, 4, 6, 8, 12, 20, 30]), random),
    random.pick(SHAPES),
  );

/** Real sections as they are measured: with no heading or paragraph break to give a boundary away. */
export const bareExcerpt = (documents: Section[][], random: Random): Labelled =>
  shaped(someSections(random.pick(documents), 12, random), "sentences");

/** The openings of different documents, one after another, as in a digest. */
export function spliced(documents: Section[][], random: Random): Labelled {
  const usual = random.pick([4, 6, 10]);
  const opening = (): Utterance[] =>
    shaped(random.pick(documents).slice(0, 2), "sentences").utterances.slice(0, random.between(usual / 2, usual * 1.5));
  return labelledOf(Array.from({ length: random.pick([1, 2, 3, 4, 6, 10, 30]) }, opening));
}

/** A few sentences on one subject, and now and then on two. */
export function brief(documents: Section[][], random: Random): Labelled {
  const passage = (most: number) =>
    shaped([random.pick(random.pick(documents))], "sentences").utterances.slice(0, random.between(2, most));
  return labelledOf(random.chance(0.25) ? [passage(4), passage(4)] : [passage(7)]);
}

/** A made-up call to a help desk about some documents. */
export function call(documents: Section[][], random: Random, language: string): Labelled {
  const articles = Array.from({ length: 7 }, () => shaped(random.pick(documents).slice(0, 4), "sentences").utterances);
  return labelledOf(dialogue(articles, language, dice(random)));
}
