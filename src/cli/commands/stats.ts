import { Command } from "commander";
import { checkDestination } from "../../corpus/output/destination.ts";
import { corpusStats } from "../../eval/corpus-stats.ts";
import { isTopicSet } from "../../eval/topics/sets.ts";
import { topicStats } from "../../eval/topics/stats.ts";
import { readSegmented } from "../../formats/documents.ts";
import { writeOutput } from "../../formats/io/files.ts";
import { filesOf } from "../../formats/manifest.ts";
import { readLabelled } from "../../topics/input/records.ts";
import { addCorpusFlags, addInputFlags, addTopicSetFlag, type CorpusFlags } from "../input.ts";
import { formatJson, formatStats } from "../report.ts";
import { formatTopicJson, formatTopicStats } from "../topic-report.ts";

interface StatsFlags extends CorpusFlags {
  topics?: boolean;
  json?: boolean;
  output?: string;
}

async function* readTopicSets(files: string[], flags: StatsFlags): ReturnType<typeof readLabelled> {
  for (const file of files) yield* readLabelled(file, flags);
}

async function describe(names: string[], flags: StatsFlags): Promise<string> {
  const hasTopics = flags.topics || (await isTopicSet(names[0], flags));
  const files = names.flatMap((name) => filesOf(name, flags, hasTopics ? ["topics"] : undefined));
  checkDestination(files, flags.output, { alsoReads: [flags.manifest] });
  if (hasTopics)
    return (flags.json ? formatTopicJson : formatTopicStats)(await topicStats(readTopicSets(files, flags)));
  return (flags.json ? formatJson : formatStats)(await corpusStats(readSegmented(files, { ...flags, parts: true })));
}

export function command(): Command {
  const stats = new Command("stats")
    .description("describe a corpus: sizes by genre, punctuation, and where its sentences end")
    .argument("[files...]", "the corpus, or with --corpora the names of data sets (default: standard input)");
  return addTopicSetFlag(addCorpusFlags(addInputFlags(stats)))
    .option("--json", "print JSON, with every punctuation cluster, and not tables")
    .option("-o, --output <file>", "write here, and not to standard output")
    .addHelpText("after", "\nExample:\n  fasila stats ar-barec --corpora corpora --split train")
    .action(async (names: string[], flags: StatsFlags) =>
      writeOutput(flags.output, [await describe(names.length > 0 ? names : ["-"], flags)]),
    );
}
