/** The sets that the segmenter learns from and is measured on. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findSet, type Split } from "../../../src/formats/manifest.ts";
import type { Random } from "../../../src/random.ts";
import { readLabelled } from "../../../src/topics/input/records.ts";
import type { Labelled } from "../../../src/topics/input/utterance.ts";
import { bareExcerpt, brief, call, excerpt, readSections, spliced } from "./documents.ts";

export interface Folders {
  corpora: string;
  /** The result of the stage `prepare`. */
  prepared: string;
}

/** Gives up to `count` documents of a split. */
type Maker = (folders: Folders, split: Split, count: number, random: Random) => Promise<Labelled[]>;

/** A published set. One without a training split lends its development split. */
export const published =
  (name: string): Maker =>
  async ({ corpora }, split, count, random) => {
    const { splits } = findSet(name, ["topics"]);
    const documents: Labelled[] = [];
    for (const file of splits[split] ?? (split === "train" ? splits.dev : undefined) ?? [])
      for await (const document of readLabelled(join(corpora, file))) documents.push(document);
    return random.shuffled(documents).slice(0, count);
  };

/** Documents made from sets of raw text, in equal numbers. */
const made =
  (make: typeof call, names: string[], leastSections = 1): Maker =>
  async ({ prepared }, split, count, random) => {
    const documents: Labelled[] = [];
    for (const name of names) {
      const file = join(prepared, `${name}.train.jsonl`);
      const all = existsSync(file) ? await readSections(file, split, 300) : [];
      const usable = all.filter((sections) => sections.length >= leastSections);
      for (let n = 0; usable.length > 0 && n < count / names.length; n++)
        documents.push(make(usable, random, name.slice(0, 2)));
    }
    return documents;
  };

const sections =
  (...names: string[]): Maker =>
  (folders, split, ...rest) =>
    made(split === "train" ? excerpt : bareExcerpt, names, 3)(folders, split, ...rest);

interface TopicSet {
  name: string;
  make: Maker;
  /** How many documents it gives to training. Those of talk are fewer where they are long. */
  count: number;
  /** Whether people marked its boundaries, as annotators or as authors. */
  isReal: boolean;
  /** How much it counts beside the others. The default is 1. */
  weight?: number;
}

const real = (name: string, count: number, make = published(name)): TopicSet => ({ name, make, count, isReal: true });

const ARTICLES = ["ar-wikipedia", "ar-wikipedia-egyptian", "en-wikipedia", "zh-cmrc2018-wikipedia"];

export const SETS: TopicSet[] = [
  real("en-qmsum-ami", 36),
  real("en-qmsum-icsi", 16),
  real("zh-vcsum", 22),
  real("en-tiage", 200),
  real("ar-bible", 60),
  real("ar-books", 70, sections("ar-hindawi-open")),
  real("en-wikipedia", 70, sections("en-wikipedia")),
  real("en-manuals", 50, sections("en-github-policies", "en-craft-science")),
  real("zh-wikipedia", 50, sections("zh-wikipedia-headings")),
  real("zh-manuals", 60, sections("zh-d2l-textbook", "zh-oi-wiki", "zh-prc-laws")),
  { name: "spliced", make: made(spliced, ARTICLES), count: 100, isReal: false },
  { name: "brief", make: made(brief, ARTICLES), count: 160, isReal: false, weight: 0.3 },
  {
    name: "calls",
    make: made(call, ["ar-wikipedia-egyptian", "en-github-policies", "zh-cmrc2018-wikipedia"]),
    count: 180,
    isReal: false,
  },
];
