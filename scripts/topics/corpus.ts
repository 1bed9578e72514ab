/**
 * Writes the bundled topic model's training or development set, made from open corpora alone.
 *
 *   npx tsx scripts/topics/corpus.ts CORPORA train train.jsonl
 */
import { writeOutput } from "../../src/formats/io/files.ts";
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { readLabelled } from "../../src/topics/input/records.ts";
import type { Utterance } from "../../src/topics/input/utterance.ts";
import { type Article, readArticles } from "./articles.ts";
import { dialogue, shortTurns } from "./dialogues.ts";
import { dice } from "./dice.ts";

/** How many training documents of each kind are made from each set of raw text. */
const MIX: Record<string, { sections?: number; spliced?: number; excerpts?: number; dialogue?: number }> = {
  "ar-wikipedia": { spliced: 600, excerpts: 700, dialogue: 240 },
  "ar-wikipedia-egyptian": { spliced: 700, excerpts: 200, dialogue: 300 },
  "ar-saudi-laws": { sections: 60, spliced: 50, dialogue: 90 },
  "en-wikipedia": { sections: 2000, spliced: 350, excerpts: 200, dialogue: 660 },
  "en-standard-ebooks": { spliced: 200 },
  "en-childrens-stories": { spliced: 150, dialogue: 120 },
  "en-craft-science": { sections: 80, spliced: 40 },
  "en-state-of-the-union": { spliced: 60, dialogue: 120 },
  "en-github-policies": { sections: 60, dialogue: 360 },
  "zh-wikipedia-headings": { sections: 250, spliced: 100, dialogue: 120 },
  "zh-cmrc2018-wikipedia": { spliced: 250, dialogue: 240 },
  "zh-oi-wiki": { sections: 80 },
  "zh-d2l-textbook": { sections: 50 },
  "zh-howtocook": { spliced: 50, dialogue: 60 },
  "zh-prc-laws": { sections: 40, spliced: 50, dialogue: 240 },
  "zh-luxun": { spliced: 120 },
};
/** How many times each labelled set is repeated in training. */
const LABELLED = { "ar-bible": 3, "en-tiage": 5 };

const [corpora, split, output] = process.argv.slice(2);
if (!output || (split !== "train" && split !== "dev")) throw new Error("usage: corpus.ts CORPORA train|dev FILE");
const random = dice(split === "train" ? 1 : 2);
const { between, chance, pick, run } = random;

type Topics = Utterance[][];

/** Sections of one article, sometimes under their headings. Leaving some out and cutting some short makes a stub of it. */
function sections(articles: Article[]): Topics {
  const [headed, kept, longest] = [chance(0.1), pick([1, 1, 0.6, 0.4]), pick([8, 16, 24, 40])];
  const some = pick(articles).sections.filter((_, at) => at === 1 || chance(kept));
  return (chance(0.4) ? some.slice(0, between(3, 10)) : run(some, between(3, 10))).map(({ heading, sentences }) => [
    ...(headed && heading ? [{ text: heading, newParagraph: true }] : []),
    ...sentences.slice(0, between(longest / 4, longest)),
  ]);
}

/** Passages of different articles. A few such documents have a single topic, and in some, topics come back. */
function spliced(articles: Article[]): Topics {
  const [typical, openings, returning] = [pick([4, 6, 7, 9, 12, 18]), pick([0, 0.3, 1]), chance(0.15) ? 0.7 : 0];
  const sources: Article[] = [];
  return Array.from({ length: chance(0.04) ? 1 : between(2, Math.min(12, Math.ceil(90 / typical))) }, (_, topic) => {
    const earlier = sources.slice(-4, -1).filter((source) => source !== sources[topic - 1]);
    sources.push(earlier.length > 0 && chance(returning) ? pick(earlier) : pick(articles));
    const [{ sentences }, length] = [sources[topic], between(Math.ceil(typical * 0.4), Math.ceil(typical * 1.6))];
    return chance(openings) ? sentences.slice(0, length) : run(sentences, length);
  });
}

/** Distant runs of paragraphs of one article, which stand in for its sections where it has no headings. */
function excerpts(articles: Article[]): Topics {
  const { sentences } = [pick(articles), pick(articles), pick(articles)].reduce((a, b) =>
    a.sentences.length > b.sentences.length ? a : b,
  );
  const paragraphFrom = (from: number) => {
    const offset = sentences.slice(from).findIndex(({ newParagraph }) => newParagraph);
    return offset < 0 ? sentences.length : from + offset;
  };
  const topics: Topics = [];
  for (let first = 0, count = between(3, 9); first < sentences.length && topics.length < count; ) {
    const end = paragraphFrom(first + between(2, 10));
    topics.push(sentences.slice(first, Math.min(end, first + 20)));
    first = paragraphFrom(end + between(3, 12));
  }
  return topics;
}

const rewritten = (topics: Topics, change: (text: string) => string): Topics =>
  topics.map((topic) => topic.map((utterance) => ({ ...utterance, text: change(utterance.text) })));
const unpunctuated = (topics: Topics): Topics => rewritten(topics, (text) => text.replace(/[\p{P}\p{S}]/gu, " "));
const unparagraphed = (topics: Topics): Topics => topics.map((topic) => topic.map(({ text }) => ({ text })));

/** Prose in one of the shapes that it reaches us in: with paragraphs, as bare sentences, or as a transcript. */
function reshaped(topics: Topics, language: string, spoken: number): Topics {
  if (chance(spoken)) {
    const [length, nods, most] = [pick([5, 8, 12, 20, 30]), pick([0, 0.1, 0.3]), pick([12, 20, 30])];
    const turns = topics.map((topic) => shortTurns(topic, length, nods, language, random));
    const cut = turns.map((topic) => topic.slice(0, between(most / 2, most)));
    return chance(0.7) ? unpunctuated(cut) : cut;
  }
  const shaped = chance(0.25) ? topics : unparagraphed(topics);
  return chance(0.12) ? unpunctuated(shaped) : shaped;
}

function record(genre: string, topics: Topics): string {
  return `${JSON.stringify({ genre, utterances: topics.flat(), segments: topics.map((topic) => topic.length) })}\n`;
}

async function* records(split: "train" | "dev"): AsyncGenerator<string> {
  for (const [name, kinds] of Object.entries(MIX)) {
    const articles = await readArticles(name, split, corpora);
    const headed = articles.filter((article) => article.sections.length >= 3);
    const language = name.slice(0, 2);
    const make: Record<string, () => Topics> = {
      sections: () => reshaped(sections(headed), language, 0.08),
      spliced: () => reshaped(spliced(articles), language, language === "en" ? 0.2 : 0.45),
      excerpts: () => reshaped(excerpts(articles), language, 0.15),
      dialogue: () => (chance(0.25) ? unpunctuated : unparagraphed)(dialogue(articles, language, random)),
    };
    for (const [kind, count] of Object.entries(kinds)) {
      for (let made = 0; made < (split === "train" ? count : count / 12); made++) {
        yield record(`${language}-${kind}`, make[kind]());
      }
    }
  }
  for (const [name, repeats] of Object.entries(LABELLED)) {
    for await (const { utterances, segments } of readLabelled(
      splitFiles(findSet(name, ["topics"]), split, corpora)[0],
    )) {
      const topics = segments.map((length) => utterances.splice(0, length));
      yield record(name, topics);
      for (let repeat = 1; split === "train" && repeat < repeats; repeat++) {
        const part = run(topics, between(Math.ceil(topics.length * 0.6), topics.length));
        const thinned = rewritten(part, (text) =>
          text.replace(/[\p{L}\p{M}]+ /gu, (word) => (chance(0.1) ? "" : word)),
        );
        yield record(name, chance(0.2) ? unpunctuated(thinned) : thinned);
      }
    }
  }
}

await writeOutput(output, records(split));
