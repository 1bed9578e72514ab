import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import * as z from "zod";
import { checkOptions } from "../pipeline/options.ts";
import { InputError } from "../text/errors.ts";
import { cached, type Reply } from "./cache.ts";
import { type EndpointOptions, endpointOptions } from "./options.ts";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** Asks for a reply of about `maxTokens` at most. One that is cut short is asked for again, once, with more room. */
export type Chat = (messages: Message[], options: { maxTokens: number; signal?: AbortSignal }) => Promise<Reply>;

const completion = z.object({
  choices: z
    .array(z.object({ message: z.object({ content: z.string().nullish() }), finish_reason: z.string().nullish() }))
    .min(1),
});

const MORE_ROOM = 4;
const LONGEST_PAUSE = 60_000;

/** A request that failed. If it may pass, `pause` is how many milliseconds the server asked us to wait. */
class Fault extends Error {
  readonly pause?: number;
  constructor(message: string, pause?: number) {
    super(message);
    this.pause = pause;
  }
}

function readReply(response: Response, body: string): Reply {
  const { status, headers } = response;
  if (status >= 300 && status < 400)
    throw new Fault(`answered ${status}, but text goes only to the address that you name`);
  if (!response.ok) {
    const after = headers.get("retry-after") ?? "0";
    const pause = (/^[\d.]+$/.test(after) ? 1000 * Number(after) : Date.parse(after) - Date.now()) || 0;
    const passing = status === 408 || status === 429 || status >= 500;
    const hint = status === 401 || status === 403 ? " (the key is read from FASILA_API_KEY)" : "";
    throw new Fault(
      `answered ${status}${hint}: ${body}`,
      passing ? Math.min(Math.max(pause, 0), LONGEST_PAUSE) : undefined,
    );
  }
  try {
    const [{ message, finish_reason }] = completion.parse(JSON.parse(body)).choices;
    return { text: message.content ?? "", truncated: finish_reason === "length" };
  } catch {
    throw new Fault(`did not answer with a chat completion: ${body}`, 0);
  }
}

/** A client of the OpenAI-compatible endpoint that the user names. Nothing is sent until it is called. */
export function connect(options: EndpointOptions): Chat {
  const { endpoint, llm, timeout, retries, cache } = checkOptions(endpointOptions, options as object);
  if (!endpoint)
    throw new InputError("a language model needs an endpoint, such as --endpoint http://127.0.0.1:8080/v1");
  const url = new URL(endpoint);
  if (url.username || url.password) throw new InputError("put the endpoint's key in FASILA_API_KEY, not in its URL");
  url.pathname = `${url.pathname.replace(/\/(chat\/completions\/?)?$/, "") || "/v1"}/chat/completions`;

  // A key of ours alone, so that one meant for another service is never sent here unasked.
  const key = process.env.FASILA_API_KEY?.trim();
  if (key && !/^[!-~]+$/.test(key)) throw new InputError("FASILA_API_KEY has characters that no key can have");
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };

  async function post(body: string, signal?: AbortSignal): Promise<Reply> {
    const deadline = AbortSignal.timeout(Math.ceil(timeout * 1000));
    try {
      const either = signal ? AbortSignal.any([signal, deadline]) : deadline;
      const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: either });
      return readReply(response, await response.text());
    } catch (error) {
      if (error instanceof Fault || signal?.aborted) throw error;
      const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw new Fault(
        deadline.aborted ? `gave no reply in ${timeout} s` : `could not be reached: ${message || code}`,
        0,
      );
    }
  }

  async function persist(body: string, signal?: AbortSignal): Promise<Reply> {
    try {
      return await pRetry(() => post(body, signal), {
        retries,
        signal,
        minTimeout: 250,
        maxTimeout: LONGEST_PAUSE,
        shouldRetry: ({ error }) =>
          error instanceof Fault && error.pause !== undefined && sleep(error.pause, true, { signal }),
      });
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const said = (key ? error.message.replaceAll(key, "[key]") : error.message).replace(/[\s\p{Cc}]+/gu, " ");
      throw new InputError(`the endpoint ${url.origin}${url.pathname} ${said.slice(0, 300).trim()}`);
    }
  }

  return async (messages, { maxTokens, signal }) => {
    const ask = (max_tokens: number) => {
      const body = JSON.stringify({ model: llm, messages, temperature: 0, max_tokens, stream: false });
      return cache ? cached(cache, `${url}\n${body}`, () => persist(body, signal)) : persist(body, signal);
    };
    const reply = await ask(maxTokens);
    return reply.truncated ? ask(MORE_ROOM * maxTokens) : reply;
  };
}
