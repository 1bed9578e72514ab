import { Command } from "commander";
import { checkDestination } from "../../corpus/output/destination.ts";
import { placed } from "../../errors.ts";
import type { ReadOptions } from "../../formats/documents.ts";
import { fileName, writeOutput } from "../../formats/io/files.ts";
import { loadOptions } from "../../options.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addInputFlags } from "../input.ts";

interface AdaptFlags extends ReadOptions {
  output: string;
  model?: string;
}

const threadOptions = loadOptions.pick({ threads: true });

async function run(file: string, flags: AdaptFlags): Promise<void> {
  checkDestination([file], flags.output);
  const { threads } = readFlags(threadOptions, flags);
  const { adapt } = await import("../../training/adapt.ts");
  const examples = await (await import("../../training/examples.ts")).readExamples(file, flags);
  const { onProgress, clear } = (await import("../study-output.ts")).studyProgress();
  const { adapter, sentences, truncated, before, after, helps } = await adapt(examples, flags.model, {
    threads,
    onProgress,
  })
    .finally(clear)
    .catch((error) => {
      throw placed(error, { file: fileName(file) });
    });
  await writeOutput(flags.output, [`${JSON.stringify(adapter)}\n`]);
  const report = [
    `Learnt from ${truncated ? "the first " : ""}${sentences} sentences. On examples held back, a quarter at a time:`,
    `  before: F1 ${before.f1.toFixed(1)}, ${before.errors} errors`,
    `  after:  F1 ${after.f1.toFixed(1)}, ${after.errors} errors`,
    helps
      ? `Use it with --adapter ${flags.output}`
      : "The adapter does not help on these examples, so the model is better used without it.",
  ];
  process.stderr.write(`${report.join("\n")}\n`);
}

export function command(): Command {
  const adaptCommand = new Command("adapt")
    .description("fit a small adapter to your own idea of a sentence, for --adapter")
    .argument(
      "<examples>",
      "one sentence a line with blank lines between paragraphs, any format that convert reads, or an adapter to fit again",
    )
    .requiredOption("-o, --output <file>", "the adapter to write")
    .option("--model <name>", "the model to adapt (default: the default one, or a given adapter's own)");
  return addFlags(addInputFlags(adaptCommand), threadOptions)
    .addHelpText(
      "after",
      "\nExample:\n  fasila adapt clauses.txt -o clauses.json && fasila segment --adapter clauses.json law.txt",
    )
    .action(run);
}
