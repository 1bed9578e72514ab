/** The JSON API. */
import { isUtf8 } from "node:buffer";
import type { Context } from "hono";
import { pMapIterable } from "p-map";
import type * as z from "zod";
import {
  analysedDocuments,
  type DocumentFormat,
  type GivenDocument,
  GivenInput,
  givenDocuments,
  hasDocuments,
  inCodePoints,
} from "../corpus/given.ts";
import { optionsForLines } from "../corpus/sentences/analyse.ts";
import { InputError } from "../errors.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { unlessTranscript } from "../pipeline/sources.ts";
import { Prose } from "../prose/prose.ts";
import type { Utterance } from "../topics/input/utterance.ts";
import type { Topic } from "../topics/topics.ts";
import { validate } from "../validation.ts";
import type { Admitted } from "./http/admission.ts";
import { wantsLines } from "./http/answers.ts";
import { type Finder, TEXTS_IN_FLIGHT, writeEach, writeOne } from "./results.ts";
import { OPERATIONS } from "./schemas.ts";
import type { TopicPool } from "./topic-pool.ts";

export function utf8(bytes: Uint8Array): string {
  if (!isUtf8(bytes)) throw new InputError("the request is not valid UTF-8");
  return new TextDecoder().decode(bytes);
}

function readRequest<Schema extends z.ZodType>(context: Context<Admitted>, schema: Schema): z.output<Schema> {
  if (/\?./.test(context.req.url)) throw new InputError("options go in the JSON body, not in the URL");
  const body = utf8(context.var.body);
  let fields: unknown;
  try {
    fields = JSON.parse(body);
  } catch {
    throw new InputError('the body is not valid JSON: expected an object such as {"text": "..."}');
  }
  return validate(schema, fields);
}

/** For a format that holds documents, the answer lists those. */
function inDocuments(from: DocumentFormat, find: (input: GivenInput) => AsyncIterable<object>): Finder {
  async function* documents(input: GivenInput): AsyncGenerator<object> {
    try {
      yield* find(input);
    } catch (error) {
      throw input.unnamed(error);
    }
  }
  return async (text) => ({ name: "documents", items: documents(new GivenInput(text, from)) });
}

/** What the model reads. A transcript's offsets count in what was said, so the answer has that too. */
async function sourceOf(text: string, from?: string): Promise<{ source: string[] | Prose; said?: string }> {
  const source = await unlessTranscript([text], from);
  return { source, said: source instanceof Prose ? source.source : undefined };
}

const AT_ONCE = { concurrency: TEXTS_IN_FLIGHT };

export type Operation = (context: Context<Admitted>) => AsyncIterable<string>;

export function apiOperations(model: Pipeline, pool: TopicPool): Record<keyof typeof OPERATIONS, Operation> {
  function written(context: Context<Admitted>, input: string | string[], find: Finder): AsyncIterable<string> {
    model.shareTurns(context.var.signal);
    const asLines = wantsLines(context);
    return typeof input === "string" ? writeOne(input, find, asLines) : writeEach(input, find, asLines);
  }

  const sentences =
    (task: "segment" | "parse"): Operation =>
    (context) => {
      const { text = "", texts = text, from, field, ...given } = readRequest(context, OPERATIONS[task].request);
      const byLines = from === "lines" && optionsForLines(task, given.markup);
      const options = { ...given, ...byLines, signal: context.var.signal };
      if (hasDocuments(from)) {
        const find = inDocuments(from, (input) => analysedDocuments(input, { task, model, options, field }));
        return written(context, texts, find);
      }
      return written(context, texts, async (own) => {
        const { source, said } = await sourceOf(own, from);
        return task === "parse"
          ? { name: "sentences", fields: { text: said ?? own }, items: model.streamTrees(source, options) }
          : { name: "sentences", fields: { text: said }, items: model.stream(source, options) };
      });
    };

  return {
    segment: sentences("segment"),
    parse: sentences("parse"),
    topics(context) {
      const request = readRequest(context, OPERATIONS.topics.request);
      const { text = "", texts = text, utterances, from, field, ...options } = request;
      const { signal } = context.var;
      if (!hasDocuments(from)) {
        return written(context, texts, async (own) => ({
          name: "topics",
          items: await pool.run(["topics", (utterances as Utterance[]) ?? own, { ...options, from }], signal),
        }));
      }
      if (utterances) throw new InputError(`from: ${from} is for text or texts, not for utterances`);
      const withTopics = async ({ id, text, utterances: own }: GivenDocument) => {
        const topics = (await pool.run(["topics", own ?? (text as string), options], signal)) as Topic[];
        if (own === undefined || text === undefined) return { id, text, topics };
        const slices = topics.map((topic) => ({ ...topic, text: text.slice(topic.start, topic.end) }));
        return { id, text, topics: options.offsets === "codepoints" ? inCodePoints(text, slices) : slices };
      };
      const find = inDocuments(from, (input) => pMapIterable(givenDocuments(input, field, true), withTopics, AT_ONCE));
      return written(context, texts, find);
    },
    chunk(context) {
      const { text = "", texts = text, from, field, ...options } = readRequest(context, OPERATIONS.chunk.request);
      const { signal } = context.var;
      if (!hasDocuments(from)) {
        const reading = from === "lines" ? optionsForLines("segment", options.markup) : { from };
        return written(context, texts, async (own) => ({
          name: "chunks",
          fields: { text: (await sourceOf(own, from)).said },
          items: await pool.run(["chunk", own, { ...options, ...reading }], signal),
        }));
      }
      const withChunks = async ({ id, text = "" }: GivenDocument) => ({
        id,
        text,
        chunks: await pool.run(["chunk", text, options], signal),
      });
      const find = inDocuments(from, (input) => pMapIterable(givenDocuments(input, field, false), withChunks, AT_ONCE));
      return written(context, texts, find);
    },
  };
}
