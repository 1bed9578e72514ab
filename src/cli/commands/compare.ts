import { basename, join } from "node:path";
import { Command } from "commander";
import { endpointOptions } from "../../endpoint/options.ts";
import { InputError } from "../../errors.ts";
import { readSegmented } from "../../formats/documents.ts";
import { writeOutput } from "../../formats/io/files.ts";
import { filesOf, type Split } from "../../formats/manifest.ts";
import { studyOptions } from "../../study/options.ts";
import { SYSTEMS } from "../../study/plan/systems.ts";
import type { Rival } from "../../study/rivals/rival.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addInputFlags, type CorpusFlags } from "../input.ts";

type CompareFlags = Omit<CorpusFlags, "split"> &
  Record<Split | "out", string> & { command?: string[]; predictions?: string[]; json?: boolean };

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function namedValue(given: string, flag: string): [name: string, value: string] {
  const [, name, value] = /^([\p{L}\p{N}][\p{L}\p{N}._+-]*)=(.+)$/su.exec(given) ?? [];
  if (name === undefined) throw new InputError(`${flag} takes a name for the tables first, as in ${flag} mine=...`);
  return [name, value];
}

/** The user's own systems. */
async function rivalsOf(flags: CompareFlags): Promise<Rival[]> {
  const { commandRival } = await import("../../study/rivals/command.ts");
  const { predictionsRival } = await import("../../study/rivals/predictions.ts");
  const { llmRival } = await import("../../study/rivals/llm.ts");
  const { openSystem } = await import("../../eval/files.ts");
  const open = (file: string) => openSystem(file, { from: flags.from, encoding: flags.encoding });
  const endpoint = readFlags(endpointOptions, flags);
  const rivals = [
    ...(flags.command ?? []).map((given) => commandRival(...namedValue(given, "--command"))),
    ...(flags.predictions ?? []).map((given) => predictionsRival(...namedValue(given, "--predictions"), open)),
    ...(endpoint.endpoint || endpoint.llm ? [llmRival(endpoint, readFlags(studyOptions, flags))] : []),
  ];
  const names = [...SYSTEMS, "none", "gold", ...rivals.map(({ name }) => name)];
  const twice = names.find((name, n) => names.indexOf(name) < n);
  if (twice) throw new InputError(`the name ${twice} is taken by another system`);
  return rivals;
}

async function readSplit(split: Split, flags: CompareFlags) {
  const files = filesOf(flags[split], { ...flags, split: flags.corpora === undefined ? undefined : split });
  const documents = [];
  for await (const document of readSegmented(files, { from: flags.from, encoding: flags.encoding }))
    documents.push(document);
  return { name: flags.corpora === undefined ? basename(flags[split]) : `${flags[split]} ${split}`, documents };
}

async function run(flags: CompareFlags): Promise<void> {
  const options = readFlags(studyOptions, flags);
  const rivals = await rivalsOf(flags);
  const splits = {
    train: await readSplit("train", flags),
    dev: await readSplit("dev", flags),
    test: await readSplit("test", flags),
  };
  const { compare } = await import("../../study/study.ts");
  const { formatPage } = await import("../../study/report/page.ts");
  const { formatResults, formatStudy, studyProgress } = await import("../study-output.ts");
  const { clear, ...listeners } = studyProgress();
  const results = await compare({ splits, out: flags.out, options, rivals, ...listeners }).finally(clear);
  await writeOutput(join(flags.out, "results.json"), [formatResults(results)]);
  await writeOutput(join(flags.out, "report.html"), [formatPage(results)]);
  await writeOutput(undefined, [flags.json ? formatResults(results) : formatStudy(results)]);
  process.stderr.write(`The report is ${join(flags.out, "report.html")}\n`);
}

export function command(): Command {
  const compare = new Command("compare")
    .description("train tree variants on a corpus and score them beside rival systems; run it again to resume")
    .requiredOption("--train <file>", "the segmented documents to learn from")
    .requiredOption("--dev <file>", "those by which each run's checkpoint is chosen")
    .requiredOption("--test <file>", "those to score on")
    .requiredOption("-o, --out <folder>", "where results.json, report.html and the cache go")
    .option("--corpora <folder>", "take the three as names of data sets, with their files under this folder")
    .option("--manifest <file>", "look the names up here, and not in the bundled treebanks/");
  addFlags(addInputFlags(compare), studyOptions)
    .option(
      "--command <name=command>",
      "a rival that reads text and prints one sentence a line (repeatable)",
      repeatable,
    )
    .option(
      "--predictions <name=file>",
      "a rival's output; {condition} in the path stands for each (repeatable)",
      repeatable,
    );
  return addFlags(compare, endpointOptions)
    .option("--json", "print results.json, and not tables")
    .addHelpText(
      "after",
      "\nExample:\n  fasila compare --train train.conllu --dev dev.conllu --test test.conllu --out study --systems variants,baselines",
    )
    .action(run);
}
