import { isUnspaced } from "../../document/assemble.ts";
import { type Columns, columnsOf } from "../../document/columns.ts";
import type { Sentence } from "../../document/document.ts";
import { InputError } from "../../errors.ts";
import { readDocuments } from "../../formats/documents.ts";
import { Gap } from "../../text/tokens.ts";
import type { Variant } from "../../tree/variants.ts";
import type { Source } from "../options.ts";
import { rejoinClitics } from "./clitics.ts";
import { isMark, type Marked, markSentence } from "./marked.ts";
import { addLogits, readScored } from "./scored.ts";
import { markParagraph } from "./weak-labels.ts";

/** A labelled sentence, or a paragraph of unlabelled text. */
export interface Unit {
  content: Sentence | string;
  /** A teacher's boundary logits, by offset. */
  logits?: Map<number, number>;
  endsParagraph: boolean;
  endsDocument: boolean;
}

export interface Corpus {
  source: Source;
  units: Unit[];
  weight: number;
  /** The gap between two of its sentences. */
  joiner: number;
  /** Whether it marks paragraphs inside its documents. */
  hasParagraphs: boolean;
  columns: Columns;
}

/** The sentences whose words are learnt. */
export const sentencesOf = ({ source, units }: Pick<Corpus, "source" | "units">): Sentence[] =>
  source.trees ? units.flatMap(({ content }) => (typeof content === "string" ? [] : content)) : [];

export const textOf = ({ content }: Unit): string => (typeof content === "string" ? content : content.text);

async function readUnits({ file, scored }: Source, labelsOnly: boolean): Promise<Unit[]> {
  const units: Unit[] = [];
  if (scored) {
    for await (const paragraph of readScored(file)) units.push({ ...paragraph, endsParagraph: true });
    return units;
  }
  for await (const { text, sentences } of readDocuments(file)) {
    sentences.forEach((content, s) => {
      content.comments = [];
      units.push({ content, endsParagraph: sentences[s + 1]?.newParagraph ?? true, endsDocument: false });
    });
    for (const line of sentences.length > 0 ? [] : text.split("\n")) {
      const content = line.replace(/^#+ /, "").trim();
      if (content !== "") units.push({ content, endsParagraph: true, endsDocument: false });
    }
    if (units.length > 0) units[units.length - 1].endsDocument = true;
    if (labelsOnly && typeof units[0]?.content === "string") break;
  }
  return units;
}

/** With `labelsOnly`, unlabelled text is read no further than it takes to see that it is that. */
export async function readCorpus(source: Source, labelsOnly = false): Promise<Corpus> {
  const units = await readUnits(source, labelsOnly);
  if (units.length === 0) throw new InputError("there is no text to learn from", { file: source.file });
  const sentences = sentencesOf({ source, units });
  rejoinClitics(sentences);
  const size = units.reduce((sum, unit) => sum + textOf(unit).length, 0);
  const joiner = isUnspaced(units.slice(0, 200).map(textOf).join("")) ? Gap.none : Gap.space;
  const hasParagraphs = units.some((unit) => unit.endsParagraph && !unit.endsDocument);
  return {
    source,
    units,
    joiner,
    hasParagraphs,
    columns: columnsOf(sentences),
    weight: source.weight ?? Math.sqrt(size),
  };
}

/** A unit's tokens. The last one's gap is a newline at the end of a paragraph. */
export function markUnit(corpus: Corpus, unit: Unit, variant: Variant): Marked[] {
  const { content } = unit;
  const tokens = typeof content === "string" ? markParagraph(content) : markSentence(content, corpus, variant);
  if (unit.logits) addLogits(tokens, textOf(unit), unit.logits);
  const last = tokens[tokens.length - 1];
  last.gap = unit.endsParagraph ? Gap.newline : corpus.joiner;
  if (corpus.source.only === (isMark(last) ? "words" : "punctuation")) last.boundary = 0;
  return tokens;
}

/** The tags and relations of the corpora's trees. A rare subtype counts as its universal relation. */
export function labelsOf(corpora: Corpus[]): { tags: string[]; relations: string[] } {
  const tags = new Set<string>();
  const counts = new Map<string, number>();
  let total = 0;
  for (const { words } of corpora.flatMap(sentencesOf)) {
    for (const { head, upos, deprel } of words) {
      if (head === null) continue;
      tags.add(upos);
      counts.set(deprel, (counts.get(deprel) ?? 0) + 1);
      total++;
    }
  }
  const relations = [...counts].map(([label, count]) => (count < total / 4000 ? label.split(":")[0] : label));
  return { tags: [...tags].sort(), relations: [...new Set(relations)].sort() };
}
