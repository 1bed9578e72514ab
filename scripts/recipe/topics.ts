/** The topic model: a table of meanings distilled from a sentence encoder, and the segmenter that reads it. */
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTopicFolder, TOPIC_FORMAT, type TopicManifest, writeTopicFolder } from "../../src/topics/model/folder.ts";
import { runPython, SCRIPTS } from "../../src/training/run/python.ts";
import type { Context, Stages } from "./stages.ts";
import { CUES } from "./topics/cues.ts";
import { SETS } from "./topics/sets.ts";
import { chooseTerms, type Kind, type Terms } from "./topics/terms.ts";
import { fitWeights, PLAN, trainingExamples } from "./topics/weights.ts";

/** The raw text behind the table: the names of its sets, the characters counted in each, its stems and its sentences. */
const KINDS: [sets: RegExp, characters: number, stems: number, sentences: number][] = [
  [/^ar-wikipedia\./, 9e6, 11000, 3600],
  [/^ar-(hindawi|tatoeba|childrens|ntrex)/, 2e6, 4000, 1800],
  [/^ar-wikipedia-egyptian/, 3e6, 2000, 1200],
  [/^a(cm|eb|fb|pc|ry|rz)-speech/, 1e6, 300, 500],
  [/^en-(wikipedia|github|state|childrens|standard)/, 4e6, 11000, 2800],
  [/^en-(speech|talk)/, 1.5e6, 1200, 900],
  [/^zh-(cmrc|wikipedia|howtocook|luxun|d2l|childrens|han)/, 3e5, 0, 2800],
  ...["de", "es", "fa", "fr", "he", "hi", "it", "ja", "ko", "pt", "ru", "tr", "ur"].map(
    (language): [RegExp, number, number, number] => [new RegExp(`^${language}-(?!xquad|marks)`), 2e5, 300, 40],
  ),
];

async function kindsOfText({ use, scaled }: Context): Promise<Kind[]> {
  const folders = [await use("prepare"), await use("written")];
  const filesOf = (sets: RegExp) =>
    folders.flatMap((folder) =>
      readdirSync(folder)
        .sort()
        .filter((name) => sets.test(name) && name.endsWith(".train.jsonl"))
        .map((name) => join(folder, name)),
    );
  return KINDS.map(([sets, characters, stems, sentences]) => ({
    files: filesOf(sets),
    characters: scaled(characters, 5000),
    stems: scaled(stems),
    sentences: scaled(sentences, 5),
  }));
}

const DIMENSIONS = 192;

const readTerms = (folder: string): Terms => JSON.parse(readFileSync(join(folder, "terms.json"), "utf8"));
const python = (script: string) => join(SCRIPTS, "topics", script);

export const TOPICS: Stages = {
  async "topic-terms"(context) {
    const [kinds, pieces] = [await kindsOfText(context), context.scaled(56_000, 2000)];
    return {
      settings: { kinds, pieces },
      run: async (out) => writeFileSync(join(out, "terms.json"), JSON.stringify(await chooseTerms(kinds, pieces))),
    };
  },
  async "topic-vectors"({ use, sentenceEncoder, threads }) {
    const terms = await use("topic-terms");
    return {
      settings: { sentenceEncoder },
      run(out) {
        const { rows, sentences } = readTerms(terms);
        const input = [...rows, ...sentences].map(({ text }) => `${JSON.stringify(text)}\n`);
        const args = [sentenceEncoder, join(out, "vectors.bin"), ...(threads ? [String(threads)] : [])];
        return runPython(python("encode.py"), args, { input });
      },
    };
  },
  async "topic-table"({ use }) {
    const [terms, vectors] = [await use("topic-terms"), await use("topic-vectors")];
    const inputs = [join(terms, "terms.json"), join(vectors, "vectors.bin"), String(DIMENSIONS)];
    return {
      settings: { DIMENSIONS },
      run: (out, log) =>
        runPython(python("table.py"), [...inputs, join(out, "meanings.bin")], {
          onLine: (line) => log(JSON.parse(line)),
        }),
    };
  },
  /** A whole model folder, whose weights are all zero. */
  async "topic-untrained"({ use }) {
    const [terms, table] = [await use("topic-terms"), await use("topic-table")];
    const manifest: TopicManifest = {
      kind: "topics",
      format: TOPIC_FORMAT,
      dimensions: DIMENSIONS,
      cues: CUES,
      spans: {},
      gaps: {},
    };
    return {
      settings: manifest,
      async run(out) {
        writeFileSync(join(out, "model.json"), JSON.stringify(manifest));
        writeFileSync(join(out, "vocabulary.json"), JSON.stringify(readTerms(terms).vocabulary));
        copyFileSync(join(table, "meanings.bin"), join(out, "meanings.bin"));
      },
    };
  },
  async topics({ use, corpora, scaled }) {
    const [untrained, prepared] = [await use("topic-untrained"), await use("prepare")];
    return {
      settings: { PLAN, sets: SETS.map(({ name, count, weight }) => [name, scaled(count), weight]) },
      async run(out, log) {
        const { knowledge } = await readTopicFolder(untrained);
        const examples = await trainingExamples(knowledge, { corpora, prepared }, scaled);
        await writeTopicFolder(out, untrained, fitWeights(examples, undefined, log));
      },
    };
  },
};
