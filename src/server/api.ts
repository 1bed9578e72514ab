/** The JSON API. */
import { isUtf8 } from "node:buffer";
import type { Context } from "hono";
import type * as z from "zod";
import { InputError } from "../errors.ts";
import type { Model } from "../pipeline/model.ts";
import type { Utterance } from "../topics/input/utterance.ts";
import type { Admitted } from "./http/admission.ts";
import { withList } from "./http/answers.ts";
import { OPERATIONS } from "./schemas.ts";
import type { TopicPool } from "./topic-pool.ts";

export function utf8(bytes: Uint8Array): string {
  if (!isUtf8(bytes)) throw new InputError("the request is not valid UTF-8");
  return new TextDecoder().decode(bytes);
}

/** A request's fields, or else an error that names the first wrong one. */
export function checkFields<Schema extends z.ZodType>(schema: Schema, fields: unknown): z.output<Schema> {
  const result = schema.safeParse(fields);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(path.length > 0 ? `${path.join(".")}: ${message}` : message);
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
  return checkFields(schema, fields);
}

export type Operation = (context: Context<Admitted>) => AsyncIterable<string>;

export function apiOperations(model: Model, pool: TopicPool): Record<keyof typeof OPERATIONS, Operation> {
  return {
    segment(context) {
      const { text, ...options } = readRequest(context, OPERATIONS.segment.request);
      return withList({}, "sentences", model.stream([text], { ...options, signal: context.var.signal }));
    },
    parse(context) {
      const { text, ...options } = readRequest(context, OPERATIONS.parse.request);
      return withList({ text }, "sentences", model.streamTrees([text], { ...options, signal: context.var.signal }));
    },
    async *topics(context) {
      const { text, utterances, ...options } = readRequest(context, OPERATIONS.topics.request);
      const input = text ?? (utterances as Utterance[]);
      yield* withList({}, "topics", await pool.run(["topics", input, options], context.var.signal));
    },
    async *chunk(context) {
      const { text, ...options } = readRequest(context, OPERATIONS.chunk.request);
      yield* withList({}, "chunks", await pool.run(["chunk", text, options], context.var.signal));
    },
  };
}
