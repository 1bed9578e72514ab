/**
 * How well `punctuate` restores marks and capitals, and what it costs in processor time.
 *
 *     npx tsx scripts/benchmark/punctuation.ts CORPORA PREPARED [--model NAME] [--split test] [--words N] [--timings N]
 *
 * PREPARED is the folder of the recipe's stage `prepare`, which holds calls and books out. Passages from all over each
 * set lose their marks, capitals and paragraphs. A mark is right if it has the place and the class of the writer's.
 */
import { join } from "node:path";
import { Command } from "commander";
import { formatTable } from "../../src/cli/table.ts";
import { isUnspaced } from "../../src/document/assemble.ts";
import { type Counts, scoresOf } from "../../src/eval/metrics/counts.ts";
import { readDocuments } from "../../src/formats/documents.ts";
import { findSet, type Split, splitFiles } from "../../src/formats/manifest.ts";
import { load } from "../../src/pipeline/load.ts";

const program = new Command()
  .arguments("<corpora> <prepared>")
  .option("--model <name>")
  .option("--split <name>", "dev or test", "dev")
  .option("--words <n>", "about how many are taken from each set", Number, 8000)
  .option("--only <text>", "the sets whose names hold this", "")
  .option("--timings <n>", "how often to time each set with and without punctuate", Number, 0)
  .parse();
const [corpora, prepared] = program.args;
const { model: name, split, words, only, timings } = program.opts();
const PASSAGE_WORDS = 400;

const heldOut = (set: string): string => join(prepared, `${set}.${split}.jsonl`);
const published = (set: string, own: string): string[] =>
  splitFiles(findSet(set, ["treebank", "sentences"]), own as Split, corpora);
const SETS: Record<string, string[]> = {
  "English calls": [heldOut("en-speech-earnings21"), heldOut("en-speech-earnings22")],
  "Arabic books": [heldOut("ar-hindawi-open")],
  "Chinese, GSD": published("zh-gsdsimp", split),
  // GCDT has no test split, and no model learns from any of it.
  "Chinese, GCDT": published("zh-gcdt", split === "test" ? "train" : "dev"),
};

/** As in the IWSLT task, a colon counts as a comma, and a semicolon or an exclamation mark as a stop. */
const CLASSES = { question: /[?؟？]/, stop: /[.。．!！;؛；…]/, comma: /[,،，、:：]/ };
type MarkClass = keyof typeof CLASSES;

/** A Chinese character, or a word with any marks inside it, as in don't and 3.5. */
const WORD =
  /\p{sc=Han}|\$?(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}]|(?<=[A-Za-z\d])['’.-](?=[A-Za-z\d])|(?<=\d)[,:](?=\d))+%?/gu;

function wordsOf(text: string): { form: string; mark?: MarkClass }[] {
  return [...text.matchAll(WORD)].map(({ 0: form, index }, w, all) => {
    const gap = text.slice(index + form.length, all[w + 1]?.index);
    return { form, mark: (Object.keys(CLASSES) as MarkClass[]).find((mark) => CLASSES[mark].test(gap)) };
  });
}

/** What a recogniser would write. */
const asSpoken = (text: string): string =>
  wordsOf(text)
    .map(({ form }) => form.toLowerCase())
    .join(" ")
    .replace(/ (?=\p{sc=Han})|(?<=\p{sc=Han}) /gu, "");

async function passagesOf(files: string[]): Promise<string[]> {
  const all: string[] = [];
  let [units, size]: [string[], number] = [[], 0];
  for (const file of files) {
    for await (const { text, sentences } of readDocuments(file)) {
      const own = sentences.length > 0 ? sentences.map((sentence) => sentence.text) : text.split("\n");
      // Headings, and lines of verse, have no marks to restore.
      for (const unit of own.filter((unit) => !unit.startsWith("#") && /\p{P}\s*$/u.test(unit))) {
        units.push(unit);
        size += isUnspaced(unit) ? unit.length / 1.6 : unit.split(" ").length;
        if (size < PASSAGE_WORDS) continue;
        if (size < 2 * PASSAGE_WORDS) all.push(units.join(" "));
        [units, size] = [[], 0];
      }
    }
  }
  const count = Math.min(Math.round(words / PASSAGE_WORDS), all.length);
  return Array.from({ length: count }, (_, p) => all[Math.floor(((p + 0.5) * all.length) / count)]);
}

function tally<Label>(counts: Counts, gold: Label | undefined, system: Label | undefined): void {
  counts.gold += Number(gold !== undefined);
  counts.system += Number(system !== undefined);
  counts.correct += Number(gold !== undefined && gold === system);
}

const model = await load(name, { threads: 1 });
async function timed(texts: string[], punctuate: boolean) {
  const before = process.cpuUsage();
  const found = await Promise.all(texts.map((text) => model.segment(text, { punctuate })));
  const { user, system } = process.cpuUsage(before);
  return { found, seconds: (user + system) / 1e6 };
}

const rows: (string | number)[][] = [];
for (const [set, files] of Object.entries(SETS).filter(([set]) => set.includes(only))) {
  const passages = await passagesOf(files);
  const spoken = passages.map(asSpoken);
  const { found } = await timed(spoken, true);
  const columns = ["all", "comma", "stop", "question", "capitals"] as const;
  const counts = columns.map((): Counts => ({ correct: 0, gold: 0, system: 0 }));
  passages.forEach((passage, p) => {
    const restored = found[p].flatMap(({ punctuated = "" }) => wordsOf(punctuated));
    const written = wordsOf(passage);
    if (restored.length !== written.length) throw new Error(`words were added or lost in: ${spoken[p]}`);
    // The last word's mark is left out, since the end of a text gives it away.
    for (let w = 0; w + 1 < written.length; w++) {
      columns.forEach((column, c) => {
        const [gold, system] = [written[w], restored[w]].map(({ form, mark }) => {
          if (column === "capitals") return form === form.toLowerCase() ? undefined : form;
          return column === "all" || mark === column ? mark : undefined;
        });
        tally(counts[c], gold, system);
      });
    }
  });
  const scores = counts.map((own, c) => (own.gold > (c === 4 ? 200 : 0) ? scoresOf(own).f1.toFixed(1) : ""));
  rows.push([set, counts[0].gold, ...scores]);
  if (timings === 0) continue;
  // The first run has warmed the caches up. Runs take turns, and the quickest of each kind counts.
  const seconds = [Infinity, Infinity];
  for (let run = 0; run < 2 * timings; run++)
    seconds[run % 2] = Math.min(seconds[run % 2], (await timed(spoken, run % 2 === 1)).seconds);
  rows[rows.length - 1].push(`${(100 * (seconds[1] / seconds[0] - 1)).toFixed(1)}%`);
}
console.log(formatTable(["Set", "Marks", "F1", "Comma", "Stop", "Question", "Capitals", "More time"], rows));
