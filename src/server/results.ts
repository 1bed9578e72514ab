/** Writes what is found in a request's text, or in each of its texts. */
import { setImmediate } from "node:timers/promises";
import { pMapIterable } from "p-map";
import { InputError } from "../errors.ts";
import { withList } from "./http/answers.ts";

/** Enough short texts to fill the batches of every thread. */
export const TEXTS_IN_FLIGHT = 128;
const TEXTS_A_TURN = 8;
/** The results of a longer text of a list are not found ahead and held, but written as they come. */
const LONGEST_HELD = 20_000;

/** The answer for one text: a named list, and the fields before it. */
export interface Found {
  name: string;
  items: AsyncIterable<unknown> | unknown[];
  /** `text` is what the offsets count in. */
  fields?: { text?: string };
}
export type Finder = (text: string) => Promise<Found>;

export async function* writeOne(text: string, find: Finder, asLines: boolean): AsyncGenerator<string> {
  const { name, items, fields = {} } = await find(text);
  if (!asLines) return yield* withList(fields, name, items);
  if ((fields.text ?? text) !== text) yield `${JSON.stringify(fields)}\n`;
  for await (const item of items) yield `${JSON.stringify(item)}\n`;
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

export async function* writeEach(texts: string[], find: Finder, asLines: boolean): AsyncGenerator<string> {
  if (!asLines) yield '{"results":[';
  let done = 0;
  try {
    for await (const { name, items, fields = {} } of findEach(texts, find)) {
      if (!asLines && done > 0) yield ",";
      yield* withList(fields, name, items);
      if (asLines) yield "\n";
      done++;
    }
  } catch (error) {
    throw error instanceof InputError && !error.place.file ? new InputError(`texts[${done}]: ${error.message}`) : error;
  }
  if (!asLines) yield "]}";
}
