/** UDPipe's REST protocol. */

import type { Document, Sentence } from "../../document/document.ts";
import { surfaceTokens, withoutAttributes } from "../../document/spacing.ts";
import { InputError } from "../../errors.ts";
import { readConllu, type Streamed, writeConllu } from "../../formats/conll/conllu.ts";
import { splitLines } from "../../formats/io/lines.ts";
import { readWordLines, SENTENCE_WRITERS } from "../../formats/plain/udpipe.ts";
import type { Model } from "../../pipeline/model.ts";
import type { Operation } from "../api.ts";
import { withString } from "../http/answers.ts";
import { type ProcessFields, readProcessFields } from "./fields.ts";

/** The codes and names by which UDPipe's clients ask for our languages, as in `english-ewt-ud-2.15-241121`. */
const OUR_LANGUAGES = /^(ar|ara|arabic|zh|zho|chi|chinese|en|eng|english)([-_]|$)/i;
/** The columns that UDPipe's tagger fills. */
const UNTAGGED = { lemma: "_", upos: "_", xpos: "_", feats: "_" };
const ACKNOWLEDGEMENTS = ["https://universaldependencies.org/"];

export const listModels = (name: string, parses: boolean) => ({
  models: { [name]: parses ? ["tokenizer", "tagger", "parser"] : [] },
  default_model: name,
});

async function* tokenized(model: Model, fields: ProcessFields, signal: AbortSignal): AsyncGenerator<Sentence> {
  const { data, tokenizer = "", tagger, parser } = fields;
  const options = { presegmented: tokenizer.includes("presegmented"), ranges: tokenizer.includes("ranges"), signal };
  // UDPipe's clients rebuild their text from the words.
  for await (const sentence of model.streamTrees([data], { ...options, markup: "none" })) {
    for (const word of sentence.words) {
      if (tagger === "none") Object.assign(word, UNTAGGED);
      if (parser === "none") [word.head, word.deprel] = [null, "_"];
    }
    for (const token of tokenizer.includes("normalized_spaces") ? surfaceTokens(sentence) : [])
      token.misc = withoutAttributes(token.misc, /^Spaces/);
    yield sentence;
  }
}

/** Only the columns of the steps that were asked for change. */
async function* annotated(model: Model, fields: ProcessFields, signal: AbortSignal): AsyncGenerator<Document> {
  const { data, input, tagger, parser } = fields;
  const lines = () => splitLines([data.replace(/^\ufeff/, "")]);
  const read = () => (input === "conllu" ? readConllu(lines(), { parts: true }) : readWordLines(lines(), input));
  // A first reading finds a broken line while the answer can still be a 400.
  for await (const _ of read());
  for await (const document of read()) {
    const { sentences } = document;
    const untagged = sentences.map((own) => ({
      ...own,
      words: own.words.map((word) => ({ ...word, ...(tagger === "" && UNTAGGED) })),
    }));
    const found = tagger === "none" && parser === "none" ? [] : await model.annotate(untagged, { signal });
    for (const [s, { words }] of found.entries()) {
      for (const [w, { lemma, upos, xpos, feats, head, deprel, deps }] of words.entries())
        Object.assign(
          sentences[s].words[w],
          tagger === "" && { lemma, upos, xpos, feats },
          parser === "" && { head, deprel, deps },
        );
      if (parser === "") sentences[s].emptyNodes = found[s].emptyNodes;
    }
    yield document;
  }
}

async function* written(documents: AsyncIterable<Streamed> | Streamed[], format: ProcessFields["output"]) {
  if (format === "conllu" || format === "conllu=v2") return yield* writeConllu(documents);
  let count = 0;
  for await (const { sentences } of documents)
    for await (const sentence of sentences) yield SENTENCE_WRITERS[format](sentence, count++ === 0);
}

export function processOperation(model: Model, name: string): Operation {
  return async function* (context) {
    const fields = await readProcessFields(context);
    const { signal } = context.var;
    if (fields.model && fields.model !== name && !OUR_LANGUAGES.test(fields.model)) {
      throw new InputError(`model: expected ${name}, Arabic, Chinese or English; leave it out for any other language`);
    }
    const documents =
      fields.tokenizer === undefined
        ? annotated(model, fields, signal)
        : [{ sentences: tokenized(model, fields, signal) }];
    yield* withString({ model: name, acknowledgements: ACKNOWLEDGEMENTS }, "result", written(documents, fields.output));
  };
}
