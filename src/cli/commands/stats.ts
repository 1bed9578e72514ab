import { Command } from "commander";
import { corpusStats } from "../../eval/corpus-stats.ts";
import { writeOutput } from "../../formats/io/files.ts";
import { checkDestination } from "../destination.ts";
import { addCorpusFlags, addInputFlags, type CorpusFlags, filesOf, readCorpus } from "../input.ts";
import { formatJson, formatStats } from "../report.ts";
import { addTopicSetFlag, isTopicSet } from "../topic-flags.ts";

interface Flags extends CorpusFlags {
  json?: boolean;
  output?: string;
}

async function describe(names: string[], flags: Flags): Promise<string> {
  checkDestination(
    names.flatMap((name) => filesOf(name, flags, ["treebank", "sentences", "topics"])),
    flags,
  );
  if (await isTopicSet(names[0], flags)) return (await import("../topic-sets.ts")).describeTopicSets(names, flags);
  const files = names.flatMap((name) => filesOf(name, flags));
  const stats = await corpusStats(readCorpus(files, { ...flags, parts: true }));
  return flags.json ? formatJson(stats) : formatStats(stats);
}

export function command(): Command {
  const stats = new Command("stats")
    .description("describe a corpus: sizes by genre, punctuation, and where its sentences end")
    .argument("[files...]", "the corpus, or with --corpora the names of data sets (default: standard input)");
  return addTopicSetFlag(addCorpusFlags(addInputFlags(stats)))
    .option("--json", "print JSON, with every punctuation cluster, and not tables")
    .option("-o, --output <file>", "write here, and not to standard output")
    .addHelpText("after", "\nExample:\n  fasila stats ar-barec --corpora corpora --split train")
    .action(async (names: string[], flags: Flags) =>
      writeOutput(flags.output, [await describe(names.length > 0 ? names : ["-"], flags)]),
    );
}
