/**
 * Scores Arabic lemmas on ZAEBUC's essays, and clitic cuts on QCRI's dialect tweets. Both are parsed from raw text:
 *
 *   npx tsx scripts/checks/arabic-words.ts CORPORA test --model small
 */
import { join } from "node:path";
import { Argument, Command } from "commander";
import { markClitics } from "../../src/document/clitics.ts";
import type { Word } from "../../src/document/document.ts";
import { scoresOf } from "../../src/eval/metrics/counts.ts";
import { readLines, readText } from "../../src/formats/io/files.ts";
import { readTable } from "../../src/formats/tables/csv.ts";
import { load } from "../../src/pipeline/load.ts";
import { normalize } from "../../src/text/forms.ts";

/** The first essays and the first fold are for development. The test is the other essays and the second fold. */
const DEV_ESSAYS = 30;
const FOLDS = { dev: "1", test: "2" };
/** QCRI also cuts off the article and inflections, which are not words in UD. It tags a verb's subject ending as a pronoun. */
const isInflection = (form: string, tag: string): boolean =>
  /^(NSUFF|CASE)$/.test(tag) || (tag === "PRON" && /^(ت|تي|تو|توا|تم|و|وا|ون|ين|ا|ات|ن)$/.test(form));

const program = new Command()
  .argument("<corpora>", "the folder of corpora")
  .addArgument(new Argument("<split>").choices(["dev", "test"]))
  .option("--model <name>", "the model (default: the cascade)")
  .option("--threads <n>", "its threads", Number)
  .option("--errors", "list the wrong lemmas")
  .parse();
const [corpora, split] = program.args as [string, "dev" | "test"];
const flags = program.opts<{ model?: string; threads?: number; errors?: boolean }>();
const model = await load(flags.model, { threads: flags.threads });
const folder = join(corpora, "restricted/morphology");

function groupedBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** Parses tokens with spaces between them, and gives each the words that begin in it. */
async function wordsOf(tokens: string[]): Promise<Word[][]> {
  const words = (await model.parse(tokens.join(" "))).sentences.flatMap((sentence) => sentence.words);
  let end = -1;
  return tokens.map((token) => {
    const start = end + 1;
    end = start + token.length;
    return words.filter((word) => start <= (word.start as number) && (word.start as number) < end);
  });
}

async function scoreLemmas(): Promise<void> {
  const file = join(folder, "ar-zaebuc-lemmas/all.csv.gz");
  const rows = await readTable(readText(file), { required: ["sentence_index", "word", "gold_lex", "gold_pos"] });
  const essays = groupedBy(
    rows.map(({ cells }) => cells),
    (cells) => cells.sentence_index,
  );
  let [right, all] = [0, 0];
  for (const essay of split === "dev" ? essays.slice(0, DEV_ESSAYS) : essays.slice(DEV_ESSAYS)) {
    for (const [t, words] of (await wordsOf(essay.map(({ word }) => word))).entries()) {
      const { word, gold_lex, gold_pos } = essay[t];
      if (!["noun", "verb", "adj"].includes(gold_pos)) continue;
      const host = words[markClitics(words.map(({ form }) => form)).findIndex((form) => !form.includes("+"))];
      all++;
      if (host?.lemma === normalize(gold_lex)) right++;
      else if (flags.errors)
        console.log(word, words.map(({ form }) => form).join("+"), host?.upos, host?.lemma, normalize(gold_lex));
    }
  }
  console.log(`lemmas: ${((100 * right) / all).toFixed(1)}% of ${all}`);
}

async function scoreCuts(dialect: string): Promise<void> {
  const rows: string[][] = [];
  for await (const lines of readLines(join(folder, `ar-qcri-dialects/seg_plus_pos_${dialect}.txt.gz`)))
    rows.push(
      ...lines.map((line) => line.split("\t")).filter(([fold, , , , word]) => fold === FOLDS[split] && word !== "EOS"),
    );
  const counts = { correct: 0, gold: 0, system: 0 };
  for (const tweet of groupedBy(rows, ([, , id]) => id)) {
    for (const [t, words] of (await wordsOf(tweet.map((row) => row[4]))).entries()) {
      const [token, segments, tags] = [tweet[t][4], tweet[t][5].split("+"), tweet[t][6].split("+")];
      if (!/^[ء-ي]+$/.test(token) || segments.join("") !== token) continue;
      const gold = segments.flatMap((form, s) =>
        s === 0 || tags[s - 1] === "DET" || isInflection(form, tags[s]) ? [] : segments.slice(0, s).join("").length,
      );
      const system = words.slice(1).map(({ start }) => (start as number) - (words[0].start as number));
      counts.correct += system.filter((cut) => gold.includes(cut)).length;
      counts.gold += gold.length;
      counts.system += system.length;
    }
  }
  console.log(`cuts, ${dialect}: F1 ${scoresOf(counts).f1} of ${counts.gold}`);
}

await scoreLemmas();
for (const dialect of ["egy", "lev", "glf", "mgr"]) await scoreCuts(dialect);
await model.close();
