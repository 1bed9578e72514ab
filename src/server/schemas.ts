/** The JSON API's requests and answers. The options are the library's own schemas. */
import * as z from "zod";
import { chunkOptions } from "../chunks/options.ts";
import type { Chunk } from "../chunks/pack.ts";
import { DOCUMENT_FORMATS } from "../corpus/given.ts";
import type { Segment, Sentence } from "../document/document.ts";
import { parseOptions, segmentOptions, TRANSCRIPTS } from "../options.ts";
import { utteranceList } from "../topics/input/utterance.ts";
import { topicOptions } from "../topics/options.ts";
import type { Topic } from "../topics/topics.ts";

const text = z.string();
const offset = z.int().min(0);
const span = z.object({ text, start: offset, end: offset });

const plain = text.optional().describe("the text without markup, where that differs");
const sourceSpan = span.extend({
  plain,
  headings: z.array(text).optional().describe("the titles that it lies under, outermost first"),
  page: z.int().optional(),
  speaker: text.optional(),
  startTime: z.number().optional(),
  endTime: z.number().optional(),
});

const segment = sourceSpan.extend({
  punctuated: text.optional().describe("with punctuate: its text with marks and capitals"),
  score: z.number().describe("the probability that a sentence ends where this one does"),
  newParagraph: z.boolean(),
}) satisfies z.ZodType<Segment>;

const word = z.object({
  id: z.int(),
  form: text,
  lemma: text,
  upos: text,
  xpos: text,
  feats: text,
  head: z.int().describe("the id of its head, or 0 for the root"),
  deprel: text,
  deps: text,
  misc: text,
  start: offset,
  end: offset,
});

const sentence = segment.partial({ score: true }).extend({
  comments: z.array(text),
  words: z.array(word),
  multiwords: z.array(z.object({ first: z.int(), last: z.int(), form: text, feats: text, misc: text })),
  emptyNodes: z.array(z.object({ after: z.int(), index: z.int(), columns: z.array(text) })),
}) satisfies z.ZodType<Sentence>;

const topic = span.partial({ start: true, end: true }).extend({
  plain,
  first: offset.describe("the index of its first utterance"),
  length: z.int().describe("how many utterances it has"),
  keywords: z.array(text).describe("words that set it apart from its neighbours"),
  startTime: z.number().optional(),
  endTime: z.number().optional(),
}) satisfies z.ZodType<Topic>;

const chunk = sourceSpan.extend({ headings: z.array(text) }) satisfies z.ZodType<Chunk>;

const MOST_TEXTS = 100_000;
const inputs = {
  from: z
    .enum(["text", "lines", ...TRANSCRIPTS, ...DOCUMENT_FORMATS])
    .optional()
    .describe("the text's format, as for the commands"),
  field: text.optional().describe("where a JSON Lines record has its text (default: text)"),
  text: z.string("expected a string; a list of them goes in texts").optional(),
  texts: z.array(text).max(MOST_TEXTS).optional().describe("in place of text: the answer is then a list of results"),
};
const hasOneInput = (given: { text?: unknown; texts?: unknown; utterances?: unknown }): boolean =>
  [given.text, given.texts, given.utterances].filter((input) => input !== undefined).length === 1;
const ONE_INPUT = "give either text or texts";

/** The answer for one text, which lists documents if its format holds those. */
function answerWith<Shape extends z.ZodRawShape>(list: Shape) {
  const fields = { text: text.optional().describe("what the offsets count in"), ...list };
  const prediction = z.array(z.int()).optional().describe("for a record of tokens, 1 on each that ends a sentence");
  const documents = z.array(z.object({ id: z.unknown().optional(), prediction, ...fields }));
  return z.union([z.object(fields), z.object({ documents })]);
}

export const OPERATIONS = {
  segment: {
    summary: "Split a text into sentences",
    request: segmentOptions.extend(inputs).refine(hasOneInput, ONE_INPUT),
    answer: answerWith({ sentences: z.array(segment) }),
  },
  parse: {
    summary: "Split a text into sentences, each with its dependency tree",
    request: parseOptions.extend(inputs).refine(hasOneInput, ONE_INPUT),
    answer: answerWith({ sentences: z.array(sentence) }),
  },
  topics: {
    summary: "Split a text, or a list of utterances, into topics",
    request: topicOptions
      .extend({ ...inputs, utterances: utteranceList.optional().describe("in place of text") })
      .refine(hasOneInput, "give one of text, texts and utterances"),
    answer: answerWith({ topics: z.array(topic) }),
  },
  chunk: {
    summary: "Pack a text's sentences into chunks under a size limit",
    request: chunkOptions.extend(inputs).refine(hasOneInput, ONE_INPUT),
    answer: answerWith({ chunks: z.array(chunk) }),
  },
};

export const failure = z.object({ error: text });

export const health = z.object({
  status: z.literal("ok"),
  model: text,
  parses: z.boolean().describe("whether the model gives trees"),
  punctuates: z.boolean().describe("whether it restores punctuation"),
  threshold: z.number().describe("the model's own threshold"),
  maxBody: z.number().describe("the largest request, in megabytes"),
  requests: z.int().describe("how many are at work or waiting"),
});
export type Health = z.output<typeof health>;
