/** What `segment` and `parse` share: their flags, and the road from arguments to output. */
import { Command, Option } from "commander";
import { InputError } from "../../errors.ts";
import { isTable, WRITABLE } from "../../formats/names.ts";
import { INTO_FLAG } from "../../formats/records/result-fields.ts";
import { parseOptions, streamOptions } from "../../options.ts";
import { checkDestination } from "../destination.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addModelFlags, loadFromFlags } from "../model-flags.ts";
import {
  defaultOutput,
  INPUTS,
  inputFormat,
  isConll,
  keepsInput,
  needsDocuments,
  type Plan,
  type Task,
} from "./plan.ts";
import { isOutputFolder, listFiles, outputNames } from "./sources.ts";

interface Flags extends Pick<Plan, "from" | "encoding" | "field" | "into">, Partial<Pick<Plan, "to">> {
  output?: string;
  model?: string;
}

const SCHEMAS = { segment: streamOptions, parse: parseOptions };

async function run(task: Task, inputs: string[], flags: Flags): Promise<void> {
  const { from, encoding, field, into, output } = flags;
  const options: Plan["options"] = readFlags(SCHEMAS[task], flags);
  const files = listFiles(inputs, output);
  const toFolder = output !== undefined && isOutputFolder(output, inputs);
  const to = flags.to ?? defaultOutput(task, files, from, toFolder ? undefined : output);
  if (!toFolder) {
    const written = { keepsInput: keepsInput(task, inputFormat(files[0], from), to), isTable: isTable(to) };
    checkDestination(files, flags, written);
  }
  if (isConll(to) && options.lookahead) throw new InputError("--lookahead gives no trees: write text or JSON Lines");
  // These formats show no offsets, and their writers count in UTF-16.
  if (needsDocuments(to) || isConll(to)) options.offsets = "utf16";
  const names = toFolder && outputNames(inputs, files, to);

  const [model, { writeResults }] = await Promise.all([loadFromFlags(flags), import("./output.ts")]);
  // Options that do not go together are refused here, once, and not blamed on each file.
  await (task === "parse" ? model.parse("", options) : model.stream([], options).next());
  const plan: Plan = { task, model, options, from, to, encoding, field, into };
  if (names) await (await import("./corpus.ts")).writeCorpus(names, output, plan, flags.model);
  else await writeResults(files, output, plan);
}

export function analysisCommand(task: Task, usualOutput: string): Command {
  const command = new Command(task)
    .argument("[inputs...]", "files or folders (default: standard input)")
    .addOption(
      new Option("--from <format>", "the input's format (default: by its extension, else text)").choices(INPUTS),
    )
    .addOption(
      new Option("--to <format>", `the output's format (default: by its extension, else ${usualOutput})`).choices(
        WRITABLE,
      ),
    )
    .option("-o, --output <path>", "write to this file, or to this folder with one file for each input")
    .option(
      "--encoding <name>",
      "the input's encoding, such as windows-1256 or gb18030 (default: UTF-8, or by its BOM)",
    )
    .option("--field <key>", "where a JSON Lines or Parquet record has its text (default: text)")
    .option(...INTO_FLAG);
  return addModelFlags(addFlags(command, SCHEMAS[task])).action(async (inputs: string[], flags: Flags) => {
    try {
      await run(task, inputs.length > 0 ? inputs : ["-"], flags);
    } catch (error) {
      // A read that is still waiting would keep the process alive.
      if (inputs.length === 0 || inputs.includes("-")) process.stdin.destroy();
      throw error;
    }
  });
}
