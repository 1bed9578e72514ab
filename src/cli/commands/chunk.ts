import { Command, Option } from "commander";
import { findChunks, measureOf } from "../../chunks/chunk.ts";
import { chunkOptions } from "../../chunks/options.ts";
import { unwrap } from "../../document/unwrap.ts";
import { readDocuments, readParquetRecords } from "../../formats/documents.ts";
import { fileName, readLines, readText, type TextOptions, writeOutput } from "../../formats/io/files.ts";
import { CORPORA, formatOfPath, isCorpus } from "../../formats/names.ts";
import { formatRecord, readRecords, recordText } from "../../formats/records/records.ts";
import { INTO_FLAG, resultKey } from "../../formats/records/result-fields.ts";
import { checkDestination } from "../destination.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addModelFlags, loadFromFlags } from "../model-flags.ts";

const INPUTS = ["text", "markdown", "jsonl", ...CORPORA] as const;

interface Flags extends TextOptions {
  from?: (typeof INPUTS)[number];
  to: "jsonl" | "text";
  field: string;
  into?: string;
  tokenizer?: string;
  output?: string;
  model?: string;
}

function inputFormat(path: string, { from }: Flags) {
  const named = /\.(md|markdown|mdx)(\.gz)?$/i.test(path) ? "markdown" : formatOfPath(path);
  // A table that is indexed for retrieval may have any columns, so it is BAREC's only if the user says so.
  return from ?? (named === "csv" ? "text" : named);
}

async function* textsOf(path: string, flags: Flags): AsyncGenerator<{ id?: string; text: string }> {
  const from = inputFormat(path, flags);
  if (isCorpus(from)) return yield* readDocuments(path, { from, encoding: flags.encoding, run: Infinity });
  let text = "";
  for await (const part of readText(path, flags)) text += part;
  yield { text };
}

async function* chunks(paths: string[], flags: Flags): AsyncGenerator<string> {
  const given = readFlags(chunkOptions, flags);
  const length = await measureOf({ tokenizer: flags.tokenizer, offsets: given.offsets });
  const model = await loadFromFlags(flags);
  const asLine = ({ text }: { text: string }) => `${unwrap(text)}\n`;

  for (const path of paths) {
    const file = fileName(path);
    const from = inputFormat(path, flags);
    const options = { ...given, length, markup: from === "markdown" && given.markup === "auto" ? from : given.markup };
    if (from === "jsonl" || from === "parquet") {
      const records = from === "parquet" ? readParquetRecords(path) : readRecords(readLines(path, flags), file);
      for await (const record of records) {
        const found = await findChunks(model, recordText(record, file, flags.field), options);
        if (flags.to === "text") yield found.map(asLine).join("");
        else yield formatRecord(record, { [resultKey("chunk", record, file, flags.into)]: found });
      }
      continue;
    }
    for await (const { id, text } of textsOf(path, flags)) {
      const origin = { file: paths.length > 1 ? file : undefined, document: id };
      for (const chunk of await findChunks(model, text, options))
        yield flags.to === "text" ? asLine(chunk) : `${JSON.stringify({ ...origin, ...chunk })}\n`;
    }
  }
}

export function command(): Command {
  const command = new Command("chunk")
    .description("pack whole sentences into chunks under a size limit, for retrieval")
    .argument("[files...]", "the input (default: standard input)")
    .addOption(
      new Option("--from <format>", "the input's format (default: by its extension, else text)").choices(INPUTS),
    )
    .addOption(new Option("--to <format>", "text: one chunk a line").choices(["jsonl", "text"]).default("jsonl"))
    .option("--field <key>", "where a JSON Lines or Parquet record has its text", "text")
    .option(...INTO_FLAG)
    .option("--encoding <name>", "the input's encoding (default: UTF-8, or by its BOM)")
    .option("-o, --output <file>", "write here, and not to standard output")
    .option(
      "--tokenizer <name>",
      "count this tokenizer's tokens: a tokenizer.json, a folder or a Hugging Face repository",
    );
  return addModelFlags(addFlags(command, chunkOptions))
    .addHelpText("after", "\nExample:\n  fasila chunk manual.md --size 800 --overlap 100")
    .action((given: string[], flags: Flags) => {
      const files = given.length > 0 ? given : ["-"];
      checkDestination(files, flags, { keepsInput: inputFormat(files[0], flags) === "jsonl" && flags.to === "jsonl" });
      return writeOutput(flags.output, chunks(files, flags));
    });
}
