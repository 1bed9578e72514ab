/** The JSON API. */
import { isUtf8 } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import type { Context } from "hono";
import { pMapIterable } from "p-map";
import type * as z from "zod";
import { InputError } from "../errors.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { unlessTranscript } from "../pipeline/sources.ts";
import { Prose } from "../prose/prose.ts";
import type { Utterance } from "../topics/input/utterance.ts";
import { validate } from "../validation.ts";
import type { Admitted } from "./http/admission.ts";
import { wantsLines, withList } from "./http/answers.ts";
import { OPERATIONS } from "./schemas.ts";
import type { TopicPool } from "./topic-pool.ts";

/** Enough short texts to fill the batches of every thread. */
const TEXTS_IN_FLIGHT = 128;
const TEXTS_A_TURN = 8;
/** The results of a longer text of a list are not found ahead and held, but written as they come. */
const LONGEST_HELD = 20_000;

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

/** The answer for one text: a list, and the fields before it. */
interface Found {
  fields?: object;
  items: AsyncIterable<unknown> | unknown[];
}
type Finder = (text: string) => Found | Promise<Found>;

function inText(error: unknown, index: number): never {
  throw error instanceof InputError && !error.place.file ? new InputError(`texts[${index}]: ${error.message}`) : error;
}

/** Each text's answer, in order. Many texts are at work at once, so that they share batches. */
function findEach(texts: string[], find: Finder): AsyncIterable<Found> {
  async function* paced(): AsyncGenerator<string> {
    for (const [t, text] of texts.entries()) {
      // Texts that need no thread would otherwise leave other requests no turn.
      if (t % TEXTS_A_TURN === 0) await setImmediate();
      yield text;
    }
  }
  const findAhead = async (text: string): Promise<Found> => {
    const found = await find(text);
    if (text.length > LONGEST_HELD) return found;
    const items: unknown[] = [];
    for await (const item of found.items) items.push(item);
    return { ...found, items };
  };
  return pMapIterable(paced(), findAhead, { concurrency: TEXTS_IN_FLIGHT });
}

export type Operation = (context: Context<Admitted>) => AsyncIterable<string>;

export function apiOperations(model: Pipeline, pool: TopicPool): Record<keyof typeof OPERATIONS, Operation> {
  async function* written(
    context: Context<Admitted>,
    name: string,
    { text = "", texts }: { text?: string; texts?: string[] },
    find: Finder,
  ): AsyncGenerator<string> {
    const asLines = wantsLines(context);
    if (texts === undefined) {
      const { fields = {}, items } = await find(text);
      if (!asLines) return yield* withList(fields, name, items);
      for await (const item of items) yield `${JSON.stringify(item)}\n`;
      return;
    }
    model.shareTurns(context.var.signal);
    if (!asLines) yield '{"results":[';
    let done = 0;
    try {
      for await (const { fields = {}, items } of findEach(texts, find)) {
        if (!asLines && done > 0) yield ",";
        yield* withList(fields, name, items);
        if (asLines) yield "\n";
        done++;
      }
    } catch (error) {
      inText(error, done);
    }
    if (!asLines) yield "]}";
  }

  return {
    segment(context) {
      const { text, texts, ...given } = readRequest(context, OPERATIONS.segment.request);
      const options = { ...given, signal: context.var.signal };
      return written(context, "sentences", { text, texts }, (own) => ({ items: model.stream([own], options) }));
    },
    parse(context) {
      const { text, texts, ...given } = readRequest(context, OPERATIONS.parse.request);
      const options = { ...given, signal: context.var.signal };
      return written(context, "sentences", { text, texts }, async (own) => {
        const source = await unlessTranscript([own], options.from);
        const fields = { text: source instanceof Prose ? source.source : own };
        return { fields, items: model.streamTrees(source, options) };
      });
    },
    topics(context) {
      const { text, texts, utterances, ...options } = readRequest(context, OPERATIONS.topics.request);
      return written(context, "topics", { text, texts }, async (own) => ({
        items: await pool.run(["topics", (utterances as Utterance[]) ?? own, options], context.var.signal),
      }));
    },
    chunk(context) {
      const { text, texts, ...options } = readRequest(context, OPERATIONS.chunk.request);
      return written(context, "chunks", { text, texts }, async (own) => ({
        items: await pool.run(["chunk", own, options], context.var.signal),
      }));
    },
  };
}
