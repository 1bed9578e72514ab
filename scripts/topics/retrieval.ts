/**
 * Chunks XQuAD's articles, searches the chunks with BM25, and prints how often a question's whole answer is in one of
 * the top three, as the table of docs/chunking.md.
 *
 *   npx tsx scripts/topics/retrieval.ts CORPORA
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { RecursiveCharacterTextSplitter } from "@langchain/textsplitters";
import { stem, words } from "../../src/topics/lexical/words.ts";
import { sum } from "../../src/topics/segments.ts";

const { chunk, load }: typeof import("../../src/index.ts") = await import(
  new URL("../../dist/index.js", import.meta.url).href
);

interface Paragraph {
  context: string;
  qas: { question: string; answers: { text: string; answer_start: number }[] }[];
}

interface Place {
  article: number;
  start: number;
  end: number;
}

/** In characters. Chinese says as much in a third as many. */
const SIZES = { ar: [500, 1000], en: [500, 1000], zh: [170, 330] };
const LAYOUTS = { "With paragraphs": "\n\n", "Without paragraphs": " " };
const TOP = 3;
/** BM25's usual settings. */
const [K1, B] = [1.2, 0.75];

function readSet(language: string, separator: string) {
  const file = join(process.argv[2], "open", "questions", `${language}-xquad.json.gz`);
  const articles: { paragraphs: Paragraph[] }[] = JSON.parse(gunzipSync(readFileSync(file)).toString()).data;
  const questions: (Place & { question: string })[] = [];
  const texts = articles.map(({ paragraphs }, article) => {
    let text = "";
    for (const { context, qas } of paragraphs) {
      for (const { question, answers } of qas) {
        const start = text.length + [...context].slice(0, answers[0].answer_start).join("").length;
        questions.push({ question, article, start, end: start + answers[0].text.trimEnd().length });
      }
      text += context + separator;
    }
    return text;
  });
  return { texts, questions };
}

/** Gives the numbers of the best texts for a query. */
function index(texts: string[]): (query: string) => number[] {
  const postings = new Map<string, Map<number, number>>();
  const lengths = texts.map((text, at) => {
    const terms = words(text).map(stem);
    for (const term of terms) {
      const counts = postings.get(term) ?? new Map<number, number>();
      postings.set(term, counts.set(at, (counts.get(at) ?? 0) + 1));
    }
    return terms.length;
  });
  const mean = sum(lengths) / texts.length;
  return (query) => {
    const scores = new Map<number, number>();
    for (const term of new Set(words(query).map(stem))) {
      const counts = postings.get(term) ?? new Map<number, number>();
      const rarity = Math.log(1 + (texts.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [at, count] of counts)
        scores.set(
          at,
          (scores.get(at) ?? 0) + (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * lengths[at]) / mean)),
        );
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, TOP)
      .map(([at]) => at);
  };
}

const model = await load("small", { threads: 1 });
// Both of our splitters cut the same sentences, so those are found once.
const [segment, sentences] = [model.segment.bind(model), new Map<string, ReturnType<typeof model.segment>>()];
model.segment = (...args) => {
  const key = JSON.stringify(args);
  return sentences.get(key) ?? (sentences.set(key, segment(...args)).get(key) as ReturnType<typeof segment>);
};

const SPLITTERS: Record<string, (text: string, size: number) => Promise<{ start: number; end: number }[]>> = {
  async "LangChain's recursive splitter"(text, chunkSize) {
    let end = 0;
    return (await new RecursiveCharacterTextSplitter({ chunkSize, chunkOverlap: 0 }).splitText(text)).map((own) => {
      const start = text.indexOf(own, end);
      end = start + own.length;
      return { start, end };
    });
  },
  "`paragraphs`": (text, size) => chunk(text, { size, model, prefer: "paragraphs" }),
  "`topics`": (text, size) => chunk(text, { size, model, prefer: "topics" }),
};

const columns = Object.entries(SIZES).flatMap(([language, sizes]) => sizes.map((size) => ({ language, size })));
console.log(`| | Splitter | ${columns.map(({ language, size }) => `${language} ${size}`).join(" | ")} | Mean |`);
console.log(`|${"---|".repeat(columns.length + 3)}`);
for (const [layout, separator] of Object.entries(LAYOUTS)) {
  for (const [name, split] of Object.entries(SPLITTERS)) {
    const rates: number[] = [];
    for (const { language, size } of columns) {
      const { texts, questions } = readSet(language, separator);
      const spans = await Promise.all(texts.map((text) => split(text, size)));
      const chunks: Place[] = spans.flatMap((own, article) => own.map(({ start, end }) => ({ article, start, end })));
      const search = index(chunks.map(({ article, start, end }) => texts[article].slice(start, end)));
      const answered = questions.filter(({ question, article, start, end }) =>
        search(question).some(
          (at) => chunks[at].article === article && chunks[at].start <= start && end <= chunks[at].end,
        ),
      );
      rates.push((100 * answered.length) / questions.length);
    }
    console.log(
      `| ${layout} | ${name} | ${[...rates, sum(rates) / rates.length].map((rate) => rate.toFixed(1)).join(" | ")} |`,
    );
  }
}
