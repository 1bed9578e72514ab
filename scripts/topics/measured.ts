/** The documents that the topic model is measured on. */
import type { Split } from "../../src/formats/manifest.ts";
import { Random } from "../../src/random.ts";
import type { Labelled } from "../../src/topics/input/utterance.ts";
import { runs } from "../../src/topics/lexical/words.ts";
import { sizeOf } from "../../src/topics/model/reading.ts";
import { sum } from "../../src/topics/segments.ts";
import { type Folders, published, SETS } from "../recipe/topics/sets.ts";

export interface Measured {
  name: string;
  /** The training set that is left out when this one is measured. */
  leftOut?: string;
  isReal: boolean;
  documents: Labelled[];
}

/** Sets that never train, with the training set that is of their kind. */
const OTHERS = [
  { name: "en-wiki50", leftOut: "en-wikipedia", isReal: true },
  { name: "en-superdialseg", isReal: true },
  { name: "en-dialseg711", isReal: false },
  { name: "en-choi-3-11", isReal: false },
  { name: "ar-mixat-spliced", isReal: false },
];

const MOST_DOCUMENTS = 200;
const MOST_EXCERPTS = 40;
const MOST_SPLICED = 50;

/** Some documents of each set, drawn with a fixed seed. Excerpts that repeat one another count once. */
export async function measuredSets(folders: Folders, split: Split): Promise<Measured[]> {
  const own = SETS.filter(({ name, isReal }) => isReal && name !== "en-wikipedia");
  const sets = [
    ...own.map(({ name, make }) => ({ name, make, leftOut: name, isReal: true })),
    ...OTHERS.map((set) => ({ ...set, make: published(set.name) })),
  ];
  const measured: Measured[] = [];
  for (const { make, ...set } of sets) {
    const most = /books|manuals|wikipedia/.test(set.name) ? MOST_EXCERPTS : set.isReal ? MOST_DOCUMENTS : MOST_SPLICED;
    const all = (await make(folders, split, most, new Random(1))).filter(({ utterances }) => utterances.length > 2);
    const documents = [...new Map(all.map((document) => [JSON.stringify(document), document])).values()];
    if (documents.length > 0) measured.push({ ...set, documents: new Random(1).shuffled(documents) });
  }
  return measured;
}

/** The whole encoder is slow, so it reads only the first documents of a set, up to about this many words. */
const SAMPLE_WORDS = 12_000;

export function sampleOf(documents: Labelled[]): Labelled[] {
  const sample: Labelled[] = [];
  for (let words = 0; words < SAMPLE_WORDS && sample.length < documents.length; ) {
    const document = documents[sample.length];
    sample.push(document);
    // It reads no more than the start of a long utterance.
    words += sum(document.utterances.map(({ text }) => Math.min(90, sizeOf(runs(text)))));
  }
  return sample;
}
