/** `convert` over files. */
import * as z from "zod";
import type { Document } from "../document/document.ts";
import { resegment } from "../document/given-tokens.ts";
import { convert, convertOptions } from "../formats/convert.ts";
import { readDocuments, segmented, writeDocuments } from "../formats/documents.ts";
import { fileName, readText } from "../formats/io/files.ts";
import { type Format, formatOfOutput, formatOfPath, isTable, READABLE, WRITABLE } from "../formats/names.ts";
import { checkOptions } from "../options.ts";
import { variantOf } from "../tree/variants.ts";
import { fileOptions, formatOption } from "./options.ts";
import { checkDestination } from "./output/destination.ts";

export const convertFileOptions = fileOptions.pick({ output: true, encoding: true }).extend({
  from: formatOption(READABLE, "the input's format (default: by its extension, else conllu)"),
  to: formatOption(WRITABLE, "the output's format (default: by its extension, else conllu)"),
  predictions: z
    .string()
    .optional()
    .meta({ title: "file", description: "cut the input's tokens into the sentences of this AraSeg prediction CSV" }),
  ...convertOptions.shape,
  run: z
    .int()
    .positive()
    .default(1000)
    .describe("the sentences in a document, where the input marks none and one is needed"),
});
export type ConvertFileOptions = z.input<typeof convertFileOptions>;
type ConvertSettings = z.output<typeof convertFileOptions>;

/** The formats that are written a sentence at a time, and so never need a whole document. */
const SENTENCE_WISE: Format[] = ["conllu", "conllx", "text", "lines", "tokens"];

async function* readAll(files: string[], settings: ConvertSettings, to: Format): AsyncGenerator<Document> {
  const { run, split, condition, variant } = settings;
  const parts = SENTENCE_WISE.includes(to) && !condition && !variant && !settings.predictions;
  const predictions = settings.predictions
    ? await (await import("../formats/tables/predictions.ts")).readPredictions(
        readText(settings.predictions, settings),
        fileName(settings.predictions),
      )
    : undefined;
  async function* read(file: string): AsyncGenerator<Document> {
    const documents = readDocuments(file, { ...settings, run, parts });
    for await (const document of to === "text" && !condition ? documents : segmented(documents, fileName(file))) {
      yield predictions
        ? resegment(
            document,
            predictions.take(document).map((end) => ({ end: Math.floor(end) })),
          )
        : document;
    }
  }
  const count = { documents: 0 };
  for (const file of files) yield* convert(read(file), { split, condition, variant }, { file: fileName(file), count });
  predictions?.finish();
}

/** Only CoNLL-U holds all that was read, and only while its text, heads and relations stay. */
function keepsInput(file: string, settings: ConvertSettings, to: Format): boolean {
  const { condition, variant = "full" } = settings;
  const isConll = (settings.from ?? formatOfPath(file) ?? "conllu").startsWith("conll");
  return isConll && to === "conllu" && !condition && !settings.predictions && variantOf(variant) === "full-orig";
}

/** What `fasila convert` does. */
export async function convertFiles(paths: string[], options: ConvertFileOptions = {}): Promise<void> {
  const settings = checkOptions(convertFileOptions, options as object);
  const { output, predictions } = settings;
  const to = (settings.to ?? formatOfOutput(output, paths) ?? "conllu") as Format;
  checkDestination(paths, output, {
    keepsInput: keepsInput(paths[0], settings, to),
    isTable: isTable(to),
    alsoReads: [predictions],
  });
  await writeDocuments(output, readAll(paths, settings, to), { to });
}
