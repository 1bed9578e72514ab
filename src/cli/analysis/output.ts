import { newSentence } from "../../document/assemble.ts";
import type { Document } from "../../document/document.ts";
import { unwrap } from "../../document/unwrap.ts";
import { type Streamed, writeConllu } from "../../formats/conll/conllu.ts";
import { writeConllx } from "../../formats/conll/conllx.ts";
import { formatDocuments } from "../../formats/documents.ts";
import { writeOutput } from "../../formats/io/files.ts";
import { separatorOf } from "../../formats/names.ts";
import { formatRecord } from "../../formats/records/records.ts";
import { sentenceFields } from "../../formats/records/result-fields.ts";
import { breaksParagraph } from "../../text/tokens.ts";
import { readyBatches } from "./batches.ts";
import { isPlain, type Plan } from "./plan.ts";
import { type Found, type Result, resultsOf } from "./results.ts";

async function* documentsOf(results: AsyncIterable<Result>): AsyncGenerator<Document> {
  for await (const { text = "", sentences, ...heading } of results) {
    const laidOut = (sentences as Found[]).map((sentence, s, all) => {
      const opens = s === 0 || breaksParagraph(text.slice(all[s - 1].end, sentence.start));
      return newSentence({ newParagraph: opens, ...sentence });
    });
    yield { ...heading, text, sentences: laidOut };
  }
}

/** Given words come back from `segment` with empty columns, which say nothing. */
const withoutWords = (sentence: Found): Found =>
  "words" in sentence
    ? { text: sentence.text, start: sentence.start, end: sentence.end, score: sentence.score ?? 1 }
    : sentence;

/** A record a line, or a sentence a line. */
async function* lines(
  results: AsyncIterable<Result>,
  { task, to, into }: Plan,
  namesFiles: boolean,
): AsyncGenerator<string> {
  for await (const { file, id, record, sentences, prediction } of results) {
    const origin = { file: namesFiles ? file : undefined, document: id === file ? undefined : id };
    const format = (sentence: Found): string =>
      `${isPlain(to) ? unwrap(sentence.text) : JSON.stringify({ ...origin, ...sentence })}\n`;
    if (!Array.isArray(sentences)) {
      for await (const sentence of sentences) yield format(sentence);
      continue;
    }
    const shown = task === "segment" ? sentences.map(withoutWords) : sentences;
    if (!record || to !== "jsonl") yield shown.map(format).join("");
    else yield formatRecord(record, sentenceFields(task, { record, file, prediction }, shown, into));
  }
}

async function* formatted(paths: string[], plan: Plan, separator: string): AsyncGenerator<string | Uint8Array> {
  async function* results(): AsyncGenerator<Result> {
    for (const path of paths) yield* resultsOf(path, plan);
  }
  const { to } = plan;
  if (to === "parquet") return yield* formatDocuments(documentsOf(results()), to);
  const pieces =
    to === "conllu" || to === "conllx"
      ? (to === "conllu" ? writeConllu : writeConllx)(results() as AsyncIterable<Streamed & Document>)
      : isPlain(to) || to === "jsonl"
        ? lines(results(), plan, paths.length > 1)
        : formatDocuments(documentsOf(results()), to, separator);
  for await (const batch of readyBatches<string | Uint8Array>(pieces, ({ length }) => length + 1)) yield batch.join("");
}

/** Analyses files in turn, and writes them all to one file or to standard output. */
export function writeResults(
  paths: string[],
  output: string | undefined,
  plan: Plan,
  whenWhole?: (draft: string) => Promise<void>,
): Promise<void> {
  return writeOutput(output, formatted(paths, plan, separatorOf(output)), whenWhole);
}
