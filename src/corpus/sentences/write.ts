import { documentOfTexts, documentOfWords, newSentence } from "../../document/assemble.ts";
import type { Document } from "../../document/document.ts";
import { unwrap } from "../../document/unwrap.ts";
import { type Streamed, writeConllu } from "../../formats/conll/conllu.ts";
import { writeConllx } from "../../formats/conll/conllx.ts";
import { formatDocuments } from "../../formats/documents.ts";
import { formatRecord } from "../../formats/records/records.ts";
import { sentenceFields } from "../../formats/records/result-fields.ts";
import { hadMarkup } from "../../prose/prose.ts";
import { breaksParagraph } from "../../text/tokens.ts";
import type { Input } from "../input.ts";
import { type AnalysedDocument, type AnySentence, analyseInput } from "./analyse.ts";
import { readyBatches } from "./batches.ts";
import { isPlain, type SentenceSettings } from "./settings.ts";

async function* documentsOf(results: AsyncIterable<AnalysedDocument>): AsyncGenerator<Document> {
  for await (const { text = "", sentences, ...heading } of results) {
    const laidOut = (sentences as AnySentence[]).map((sentence, s, all) => {
      const opens = s === 0 || breaksParagraph(text.slice(all[s - 1].end, sentence.start));
      return newSentence({ newParagraph: opens, ...sentence });
    });
    // These formats hold no markup, so a text that has some is laid out again without it.
    if (!hadMarkup(laidOut)) yield { ...heading, text, sentences: laidOut };
    else if (laidOut[0].words.length > 0) yield documentOfWords(laidOut, heading);
    else
      yield documentOfTexts(
        laidOut.map(({ plain, ...sentence }) => ({ ...sentence, text: plain ?? sentence.text })),
        heading,
      );
  }
}

/** `segment` leaves out given words, whose columns would all be empty. */
export const withoutWords = (sentence: AnySentence): AnySentence =>
  "words" in sentence
    ? {
        text: sentence.text,
        start: sentence.start,
        end: sentence.end,
        score: sentence.score ?? 1,
        newParagraph: sentence.newParagraph,
      }
    : sentence;

/** A record a line, or a sentence a line. */
async function* lines(
  results: AsyncIterable<AnalysedDocument>,
  { task, to, into }: SentenceSettings,
  namesFiles: boolean,
): AsyncGenerator<string> {
  for await (const { file, id, record, sentences, prediction } of results) {
    const origin = { file: namesFiles ? file : undefined, document: id === file ? undefined : id };
    const format = (sentence: AnySentence): string =>
      `${isPlain(to) ? unwrap(sentence.punctuated ?? sentence.plain ?? sentence.text) : JSON.stringify({ ...origin, ...sentence })}\n`;
    if (!Array.isArray(sentences)) {
      for await (const sentence of sentences) yield format(sentence);
      continue;
    }
    const shown = task === "segment" ? sentences.map(withoutWords) : sentences;
    if (!record || to !== "jsonl") yield shown.map(format).join("");
    else yield formatRecord(record, sentenceFields(task, { record, file, prediction }, shown, into));
  }
}

/** Analyses inputs in turn, and gives the contents of their one output. */
export async function* formatInputs(
  inputs: Input[],
  settings: SentenceSettings,
  separator: string,
): AsyncGenerator<string | Uint8Array> {
  async function* results(): AsyncGenerator<AnalysedDocument> {
    for (const input of inputs) yield* analyseInput(input, settings);
  }
  const { to } = settings;
  if (to === "parquet") return yield* formatDocuments(documentsOf(results()), to);
  const pieces =
    to === "conllu" || to === "conllx"
      ? (to === "conllu" ? writeConllu : writeConllx)(results() as AsyncIterable<Streamed & Document>)
      : isPlain(to) || to === "jsonl"
        ? lines(results(), settings, inputs.length > 1)
        : formatDocuments(documentsOf(results()), to, separator);
  for await (const batch of readyBatches<string | Uint8Array>(pieces, ({ length }) => length + 1)) yield batch.join("");
}
