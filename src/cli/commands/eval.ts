import { Command, Option } from "commander";
import { checkDestination } from "../../corpus/output/destination.ts";
import { InputError } from "../../errors.ts";
import { evaluateFileOptions, evaluateFiles } from "../../eval/files.ts";
import { isTopicSet } from "../../eval/topics/sets.ts";
import { writeOutput } from "../../formats/io/files.ts";
import { filesOf } from "../../formats/manifest.ts";
import { type Format, WRITABLE } from "../../formats/names.ts";
import { methodOptions } from "../../topics/options.ts";
import { lazyModel, warn } from "../file-command.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addCorpusFlags, addInputFlags, addTopicSetFlag, type CorpusFlags } from "../input.ts";
import { addModelFlags } from "../model-flags.ts";
import { formatJson, formatReport } from "../report.ts";
import { formatTopicJson, formatTopicReport } from "../topic-report.ts";

interface EvalFlags extends CorpusFlags {
  systemFrom?: Format;
  model?: string;
  adapter?: string;
  only?: string;
  train?: string;
  topics?: boolean;
  refine?: boolean;
  json?: boolean;
  output?: string;
}

async function score(gold: string, system: string | undefined, flags: EvalFlags): Promise<string> {
  const { from, systemFrom, encoding, refine, manifest, adapter } = flags;
  if (gold === "-" && system === "-") throw new InputError("only one of the two files can be standard input");
  const hasTopics = flags.topics || (await isTopicSet(gold, flags));
  const files = filesOf(gold, flags, hasTopics ? ["topics"] : undefined);
  const trainOn = flags.train ?? (flags.only === "commas" && flags.corpora !== undefined ? gold : undefined);
  const train =
    trainOn === undefined ? undefined : filesOf(trainOn, { ...flags, split: flags.corpora ? "train" : undefined });
  checkDestination(files, flags.output, { alsoReads: [system, manifest, adapter, ...(train ?? [])] });
  const model = lazyModel(flags);
  if (hasTopics) {
    const { evaluateTopicFiles } = await import("../../eval/topics/files.ts");
    const report = await evaluateTopicFiles(files, system, {
      ...readFlags(methodOptions, flags),
      encoding,
      refine,
      model,
      warn,
    });
    return flags.json ? formatTopicJson(report) : formatTopicReport(report);
  }
  const report = await evaluateFiles(files, system, {
    ...readFlags(evaluateFileOptions, flags),
    from,
    systemFrom,
    encoding,
    model,
    train,
  });
  return flags.json ? formatJson(report) : formatReport(report);
}

export function command(): Command {
  const evaluation = new Command("eval")
    .description("score sentence boundaries, trees and topics against gold data")
    .argument("<gold>", "the gold file, or with --corpora the name of a data set")
    .argument("[system]", "a system's output for the same text (default: run the model)");
  addCorpusFlags(addInputFlags(evaluation)).addOption(
    new Option("--system-from <format>", "the system file's format (default: by its extension)").choices(WRITABLE),
  );
  evaluation.option(
    "--train <treebank>",
    "what the classifier of --only commas learns from (default: the data set's training split)",
  );
  addModelFlags(addFlags(evaluation, evaluateFileOptions));
  return addFlags(addTopicSetFlag(evaluation.optionsGroup("Options for topic sets:")), methodOptions)
    .option("--refine", "score the restoring of gold boundaries that are merged away at random")
    .optionsGroup("Options:")
    .option("--json", "print JSON, and not tables")
    .option("-o, --output <file>", "write here, and not to standard output")
    .addHelpText("after", "\nExample:\n  fasila eval gold.conllu system.conllu")
    .action(async (gold: string, system: string | undefined, flags: EvalFlags) =>
      writeOutput(flags.output, [await score(gold, system, flags)]),
    );
}
