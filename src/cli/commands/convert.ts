import { Command, Option } from "commander";
import * as z from "zod";
import type { Document } from "../../document/document.ts";
import { resegment } from "../../document/given-tokens.ts";
import { convert, convertOptions } from "../../formats/convert.ts";
import { type ReadOptions, readDocuments, segmented, writeDocuments } from "../../formats/documents.ts";
import { fileName, readText } from "../../formats/io/files.ts";
import { type Format, formatOfOutput, formatOfPath, isTable, WRITABLE } from "../../formats/names.ts";
import { variantOf } from "../../tree/variants.ts";
import { checkDestination } from "../destination.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addInputFlags } from "../input.ts";

interface Flags extends ReadOptions {
  to?: Format;
  output?: string;
  predictions?: string;
}

const options = convertOptions.extend({
  run: z
    .int()
    .positive()
    .default(1000)
    .describe("the sentences in a document, where the input marks none and one is needed"),
});

/** The formats that are written a sentence at a time, and so never need a whole document. */
const SENTENCE_WISE: Format[] = ["conllu", "conllx", "text", "lines", "tokens"];

async function* readAll(files: string[], flags: Flags, to: Format): AsyncGenerator<Document> {
  const { run, ...steps } = readFlags(options, flags);
  const parts = SENTENCE_WISE.includes(to) && !steps.condition && !steps.variant && !flags.predictions;
  const predictions = flags.predictions
    ? await (await import("../../formats/tables/predictions.ts")).readPredictions(
        readText(flags.predictions, flags),
        fileName(flags.predictions),
      )
    : undefined;
  async function* read(file: string): AsyncGenerator<Document> {
    const documents = readDocuments(file, { ...flags, run, parts });
    for await (const document of to === "text" && !steps.condition ? documents : segmented(documents, fileName(file))) {
      yield predictions
        ? resegment(
            document,
            predictions.take(document).map((end) => ({ end: Math.floor(end) })),
          )
        : document;
    }
  }
  const count = { documents: 0 };
  for (const file of files) yield* convert(read(file), steps, { file: fileName(file), count });
  predictions?.finish();
}

/** Only CoNLL-U holds all that was read, and only while its text, heads and relations stay. */
function keepsInput(file: string, flags: Flags, to: Format): boolean {
  const { condition, variant = "full" } = readFlags(options, flags);
  const isConll = (flags.from ?? formatOfPath(file) ?? "conllu").startsWith("conll");
  return isConll && to === "conllu" && !condition && !flags.predictions && variantOf(variant) === "full-orig";
}

export function command(): Command {
  const convertCommand = new Command("convert")
    .description("convert treebanks and corpora between formats, document trees and conditions")
    .argument("[files...]", "the input (default: standard input)");
  addInputFlags(convertCommand)
    .addOption(
      new Option("--to <format>", "the output's format (default: by its extension, else conllu)").choices(WRITABLE),
    )
    .option("-o, --output <file>", "write here, and not to standard output")
    .option("--predictions <file>", "cut the input's tokens into the sentences of this AraSeg prediction CSV");
  return addFlags(convertCommand, options)
    .addHelpText("after", "\nExample:\n  fasila convert train.conllu.gz --variant flat -o documents.conllu")
    .action(async (given: string[], flags: Flags) => {
      const files = given.length > 0 ? given : ["-"];
      const to = (flags.to ?? formatOfOutput(flags.output, files) ?? "conllu") as Format;
      checkDestination(files, flags, { keepsInput: keepsInput(files[0], flags, to), isTable: isTable(to) });
      await writeDocuments(flags.output, readAll(files, flags, to), { to });
    });
}
