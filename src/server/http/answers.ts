import { finished } from "node:stream/promises";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { InputError } from "../../errors.ts";
import type { Admitted } from "./admission.ts";

type Pieces = AsyncIterable<string>;

/** An answer of up to this many characters is sent whole. A longer one is streamed, at the client's pace. */
const HELD_BACK = 1 << 20;
const CHUNK = 1 << 16;
const LINGER_MS = 5000;
/** Lines that come within this time of each other leave together. */
const GATHER_MS = 20;
const JSON_TYPE = "application/json; charset=utf-8";
export const LINES_TYPE = "application/x-ndjson";

/** Whether the client asks for JSON Lines, each sent as soon as it is found. */
export const wantsLines = ({ req }: Context): boolean =>
  req.path !== "/process" && (req.header("accept") ?? "").includes(LINES_TYPE);

/** What to tell a client of an error. Our own faults are logged without their message, which may quote its text. */
function faultOf(error: unknown, context: Context<Admitted>): [ContentfulStatusCode, string] {
  if (error instanceof HTTPException) return [error.status, error.message];
  if (error instanceof InputError && error.place.file === undefined) return [400, error.message];
  if (!context.env.incoming.socket.destroyed) {
    const { name = "Error", code = name, message = "", stack = "" } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
    const cause = error instanceof InputError ? `: ${message}` : stack.split(message || name).at(-1);
    console.error(`fasila: ${context.req.path} failed with ${code}${cause}`);
  }
  return [500, "the server failed on this request: try again"];
}

/** UDPipe's errors are plain text, and ours are JSON. */
export function refuse(error: unknown, context: Context<Admitted>): Response {
  const [status, message] = faultOf(error, context);
  const isPlain = context.req.path === "/process";
  const bytes = Buffer.from(`${isPlain ? message : JSON.stringify({ error: message })}\n`);
  const { incoming } = context.env;
  // The answer leaves at once. But many clients read it only after sending all, so the connection must outlast that.
  const start = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    controller.enqueue(bytes);
    await finished(incoming.resume(), { signal: AbortSignal.timeout(LINGER_MS) }).catch(() => {});
    controller.close();
  };
  return context.body(new ReadableStream({ start }), status, {
    "content-type": isPlain ? "text/plain; charset=utf-8" : JSON_TYPE,
    "content-length": String(bytes.length),
    "x-content-type-options": "nosniff",
    ...(status === 503 && { "retry-after": "1" }),
  });
}

/** The JSON of an object whose last field is a list that is still on its way. */
export async function* withList(fields: object, name: string, items: AsyncIterable<unknown> | unknown[]): Pieces {
  yield JSON.stringify({ ...fields, [name]: [] }).slice(0, -2);
  let count = 0;
  for await (const item of items) yield (count++ > 0 ? "," : "") + JSON.stringify(item);
  yield "]}";
}

/** The JSON of an object whose last field is a string that is still on its way. */
export async function* withString(fields: object, name: string, parts: Pieces): Pieces {
  yield JSON.stringify({ ...fields, [name]: "" }).slice(0, -2);
  for await (const part of parts) yield JSON.stringify(part).slice(1, -1);
  yield '"}';
}

/** Answers with JSON that comes in pieces. A fault after the status has gone out is told, and breaks the connection. */
export async function answer(context: Context<Admitted>, pieces: Pieces): Promise<Response> {
  const iterator = pieces[Symbol.asyncIterator]();
  const isEager = wantsLines(context);
  let pending: Promise<IteratorResult<string>> | undefined;
  const take = async (most: number): Promise<{ text: string; done?: boolean }> => {
    let text = "";
    let due: Promise<undefined> | undefined;
    while (text.length < most) {
      pending ??= iterator.next();
      const next = await (due ? Promise.race([pending, due]) : pending);
      if (next === undefined) break;
      if (next.done) return { text, done: true };
      pending = undefined;
      text += next.value;
      if (isEager) due ??= setTimeout(GATHER_MS, undefined);
    }
    return { text };
  };
  // nginx holds an answer back unless it is told not to.
  const headers: Record<string, string> = isEager
    ? { "content-type": `${LINES_TYPE}; charset=utf-8`, "x-accel-buffering": "no" }
    : { "content-type": JSON_TYPE };
  let next = await take(isEager ? CHUNK : HELD_BACK);
  if (next.done) return context.body(next.text, 200, headers);

  const { socket } = context.env.incoming;
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    controller.enqueue(Buffer.from(next.text));
    if (next.done) return controller.close();
    // Pieces that are ready would otherwise follow each other without a turn for other requests.
    await setImmediate();
    next = await take(CHUNK).catch(async (error) => {
      if (!socket.destroyed) context.env.outgoing.write(`\n${JSON.stringify({ error: faultOf(error, context)[1] })}\n`);
      await new Promise((resolve) => socket.end(() => resolve(socket.destroy())));
      return { text: "", done: true };
    });
  };
  return context.body(new ReadableStream({ pull }, { highWaterMark: 0 }), 200, headers);
}
