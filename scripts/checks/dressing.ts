/**
 * Dresses gold documents in each kind of markup, and prints the share of the plain documents' sentences that come out
 * the same. It fails below 98%, or 95% for PDF text. MISSES=1 shows the others.
 *
 *   npx tsx scripts/checks/dressing.ts small en-craft/dev.jsonl.gz ar-barec/dev.csv
 */
import type { Document } from "../../src/document/document.ts";
import { loadGold } from "../../src/eval/runs.ts";
import { readDocuments } from "../../src/formats/documents.ts";
import { load } from "../../src/pipeline/load.ts";
import { Random } from "../../src/random.ts";
import { citationsFor, html, markdown, type Paragraphs, pdf } from "./dress.ts";

const [name, ...files] = process.argv.slice(2);
const model = await load(name === "default" ? undefined : name);
/** Of each file, this much is enough. */
const MOST_CHARACTERS = 150_000;

function paragraphsOf({ text, sentences }: Document): Paragraphs {
  const paragraphs: Paragraphs = [];
  for (const [s, sentence] of sentences.entries()) {
    if (s === 0 || sentence.newParagraph) paragraphs.push([]);
    const isSpaced = sentences[s + 1]?.newParagraph === false && /\s/.test(text[sentence.end]);
    paragraphs[paragraphs.length - 1].push(sentence.text.replace(/\s+/g, " ") + (isSpaced ? " " : ""));
  }
  return paragraphs;
}

const joined = (paragraphs: Paragraphs): string => paragraphs.map((sentences) => sentences.join("")).join("\n\n");

/** For each kind of markup, the dressed text and the sentences that it should have. */
async function dressed(paragraphs: Paragraphs, random: Random): Promise<Record<string, [string, string[]]>> {
  const plain = await model.segment(joined(paragraphs), { markup: "none" });
  const same = plain.map(({ text }) => text);
  const marks = paragraphs.map((sentences) => citationsFor(sentences, random));
  const cited = joined(
    paragraphs.map((all, p) => all.map((text, s) => text.trimEnd() + marks[p][s] + text.slice(text.trimEnd().length))),
  );
  const moved: number[] = [];
  for (let [p, at] = [0, 0]; p < paragraphs.length; p++, moved.push(at++, at++)) {
    for (const [s, text] of paragraphs[p].entries())
      for (let i = 0; i < text.length; i++) {
        moved.push(at++);
        if (i === text.trimEnd().length - 1) at += marks[p][s].length;
      }
  }
  return {
    citations: [cited, plain.map(({ start, end }) => cited.slice(moved[start], moved[end]))],
    markdown: [markdown(paragraphs, random), same],
    html: [html(paragraphs, random), same],
    pdf: [pdf(paragraphs, random), same],
  };
}

for (const file of files) {
  const random = new Random(1);
  const counts: Record<string, [same: number, all: number]> = {};
  let characters = 0;
  for (const document of await loadGold(readDocuments(file))) {
    if (characters > MOST_CHARACTERS) break;
    characters += document.text.length;
    for (const [kind, [text, expected]] of Object.entries(await dressed(paragraphsOf(document), random))) {
      const found = new Set((await model.segment(text)).map(({ text, plain }) => plain ?? text));
      const missed = expected.filter((sentence) => !found.has(sentence));
      const [same, all] = counts[kind] ?? [0, 0];
      counts[kind] = [same + expected.length - missed.length, all + expected.length];
      for (const sentence of process.env.MISSES ? missed : []) {
        const near = [...found].find((other) => other.includes(sentence.slice(0, 20)));
        console.log(`${kind}\n  - ${sentence}\n  + ${near}`);
      }
    }
  }
  const shares = Object.entries(counts).map(([kind, [same, all]]) => {
    if (same < all * (kind === "pdf" ? 0.95 : 0.98)) process.exitCode = 1;
    return `${kind} ${((100 * same) / all).toFixed(1)}%`;
  });
  console.log(`${file}: ${counts.pdf[1]} sentences; ${shares.join(", ")}`);
}
