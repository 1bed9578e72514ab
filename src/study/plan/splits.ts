/** The three splits as a study uses them: in documents long enough to score, and with nothing shared. */

import { applyCondition, type Condition, conditionsOf } from "../../document/conditions.ts";
import type { Document } from "../../document/document.ts";
import { InputError } from "../../errors.ts";
import { goldDocuments } from "../../eval/gold.ts";

export interface NamedSplit {
  /** How messages name it. */
  name: string;
  documents: Document[];
}
export type Splits = Record<"train" | "dev" | "test", NamedSplit>;

/** Every system gets a document's last boundary right, which inflates the scores of documents shorter than this. */
const LEAST_MEAN_SENTENCES = 5;
const SENTENCES_WHEN_JOINED = 10;
/** Shorter sentences, such as greetings and headings, recur in unrelated documents. */
const DISTINCTIVE_LENGTH = 40;

export const wordCount = (text: string): number =>
  text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu)?.length ??
  0;
export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const wordsIn = (documents: Document[]): number => sum(documents.map(({ text }) => wordCount(text)));
export const sentencesIn = (documents: Document[]): number => sum(documents.map(({ sentences }) => sentences.length));

export function byGenre(documents: Document[]): Map<string | undefined, Document[]> {
  const genres = new Map<string | undefined, Document[]>();
  for (const document of documents)
    if (!genres.get(document.genre)?.push(document)) genres.set(document.genre, [document]);
  return genres;
}

async function gold(documents: Document[], run?: number): Promise<Document[]> {
  const result: Document[] = [];
  for await (const document of goldDocuments(documents, run)) if (document.sentences.length > 0) result.push(document);
  return result;
}

/** Joins very short documents into longer ones, within each genre. */
export async function lengthen(documents: Document[], run?: number): Promise<Document[]> {
  if (run === undefined && sentencesIn(documents) >= LEAST_MEAN_SENTENCES * documents.length) return documents;
  const genres = await Promise.all(
    [...byGenre(documents).values()].map((own) => gold(own, run ?? SENTENCES_WHEN_JOINED)),
  );
  return genres.flat();
}

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The documents that mostly consist of sentences of `others`, or that are one of them cut differently. */
export function repeated(documents: Document[], others: Document[]): Document[] {
  const seen = new Set(others.flatMap((other) => [other, ...other.sentences].map(({ text }) => letters(text))));
  const known = (text: string): number => (text.length >= DISTINCTIVE_LENGTH && seen.has(text) ? text.length : 0);
  return documents.filter(({ text, sentences }) => {
    const whole = letters(text);
    return known(whole) > 0 || 2 * sum(sentences.map((sentence) => known(letters(sentence.text)))) > whole.length;
  });
}

/** The training documents that contain a held-out document, or mostly consist of held-out sentences. */
function leaking(learnt: Document[], held: Document[]): Set<Document> {
  const given = repeated(held, learnt).flatMap(({ sentences }) => sentences.map(({ text }) => letters(text)));
  const distinctive = new Set(given.filter((text) => text.length >= DISTINCTIVE_LENGTH));
  const sources = learnt.filter(({ sentences }) => sentences.some(({ text }) => distinctive.has(letters(text))));
  return new Set([...repeated(learnt, held), ...sources]);
}

function withoutOverlap(learnt: NamedSplit, held: NamedSplit, drops: boolean): NamedSplit {
  const leaks = leaking(learnt.documents, held.documents);
  const documents = learnt.documents.filter((document) => !leaks.has(document));
  if (leaks.size === 0 || (drops && documents.length > 0)) return { ...learnt, documents };
  const [{ id, text }] = leaks;
  const which = `${leaks.size} of its ${learnt.documents.length} documents, such as ${JSON.stringify(id ?? text.slice(0, 40))}`;
  const way = documents.length > 0 ? "; --drop-overlap leaves them out" : "";
  throw new InputError(`it overlaps ${held.name} in ${which}${way}`, { file: learnt.name });
}

/** The splits, ready to use, and the conditions that their own paragraphs and punctuation allow. */
export async function prepareSplits(
  given: Splits,
  { run, dropOverlap }: { run?: number; dropOverlap?: boolean },
): Promise<Splits & { allowed: Condition[]; dropped: Record<"train" | "dev", number>; joined?: number }> {
  const [train, dev, test] = await Promise.all(
    [given.train, given.dev, given.test].map(async ({ name, documents }) => {
      const split = { name, documents: await gold(documents) };
      if (split.documents.length === 0) throw new InputError("it has no sentences", { file: name });
      return split;
    }),
  );
  // The development set only chooses checkpoints, so its overlapping documents are dropped without asking.
  const learnt = withoutOverlap(train, test, Boolean(dropOverlap));
  const kept = { train: learnt, dev: withoutOverlap(withoutOverlap(dev, test, true), learnt, true) };
  const long = async ({ name, documents }: NamedSplit): Promise<NamedSplit> => ({
    name,
    documents: await lengthen(documents, run),
  });
  const learnable = conditionsOf(kept.train.documents);
  const allowed = conditionsOf(test.documents).filter((condition) => learnable.includes(condition));
  const tested = await long(test);
  return {
    joined: tested.documents === test.documents ? undefined : (run ?? SENTENCES_WHEN_JOINED),
    train: await long(kept.train),
    dev: await long(kept.dev),
    test: tested,
    allowed,
    dropped: {
      train: train.documents.length - learnt.documents.length,
      dev: dev.documents.length - kept.dev.documents.length,
    },
  };
}

export const underCondition = (documents: Document[], condition: Condition): Document[] =>
  documents.map((document) => applyCondition(document, condition)).filter(({ sentences }) => sentences.length > 0);

/** Where paragraphs end, the last included. No system is asked to find these. */
export const paragraphEnds = ({ sentences }: Document): number[] =>
  sentences.filter((_, s) => sentences[s + 1]?.newParagraph ?? true).map(({ end }) => end);
