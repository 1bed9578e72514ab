import { Command, Option } from "commander";
import * as z from "zod";
import { InputError } from "../../errors.ts";
import { trainOptions } from "../../training/options.ts";
import type { TrainEvent } from "../../training/train.ts";
import { addFlags } from "../flags.ts";

const SECONDS_BETWEEN_REPORTS = 15;

/** The options without a description are for programs alone. */
const described = z.strictObject(
  Object.fromEntries(Object.entries(trainOptions.shape).filter(([, option]) => option.description)),
);

function reporter(): (event: TrainEvent) => void {
  let first: { step: number; time: number } | undefined;
  let reported = 0;
  return ({ step, steps, loss, dev }) => {
    const time = performance.now() / 1000;
    first ??= { step, time };
    const figures = Object.entries(dev ?? {}).map(([name, value]) => `\n  ${name} ${value}`);
    if (figures.length > 0) process.stderr.write(`step ${step}/${steps}, on the development set:${figures.join("")}\n`);
    if (loss === undefined || time - reported < SECONDS_BETWEEN_REPORTS) return;
    const left =
      step > first.step
        ? `, ${Math.ceil(((steps - step) * (time - first.time)) / (step - first.step) / 60)} min left`
        : "";
    process.stderr.write(`step ${step}/${steps}, loss ${loss.toFixed(3)}${left}\n`);
    reported = time;
  };
}

async function run(files: string[], flags: Record<string, unknown>, self: Command): Promise<void> {
  const { task, train = [], ...rest } = flags;
  const given = Object.fromEntries(Object.entries(rest).filter(([name]) => self.getOptionValueSource(name) === "cli"));
  const options = { ...given, train: [...files, ...(train as string[])], out: flags.out as string };
  if (options.train.length === 0) throw new InputError("name at least one file to learn from");
  if (task === "topics") {
    const { trainTopics } = await import("../../topics/model/train.ts");
    await trainTopics(options, (message) => process.stderr.write(`${message}\n`));
  } else {
    await (await import("../../training/train.ts")).train(options, reporter());
  }
  process.stderr.write(`The model is in ${flags.out}\n`);
}

export function command(): Command {
  const trainCommand = new Command("train")
    .description("train a model on treebanks, sentences or plain text; run it again to resume")
    .argument("[files...]", "CoNLL-U, CoNLL-X, JSON Lines, BAREC's CSV, or one sentence a line")
    .option("--train <files...>", "more files to learn from")
    .option("--dev <files...>", "the files by which the best checkpoint is chosen")
    .requiredOption("-o, --out <folder>", "the model folder to write")
    .addOption(new Option("--task <name>", "what to train").choices(["sentences", "topics"]).default("sentences"))
    .option("--heads <graphs...>", "train only these graphs of --init, such as splitter, and copy the rest")
    .option("--restoring <n>", "with --task topics: the share of documents given as a draft to restore", Number);
  return addFlags(trainCommand, described)
    .addHelpText(
      "after",
      "\nExample:\n  fasila train my-train.conllu --dev my-dev.conllu --init small --steps 600 -o my-model",
    )
    .action(run);
}
