import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { InputError } from "../errors.ts";
import { checkOptions } from "../options.ts";
import { cached } from "./cache.ts";
import { type Completion, type Reply, readCompletion } from "./completion.ts";
import { type EndpointOptions, endpointOptions } from "./options.ts";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/**
 * Asks for a reply of about `maxTokens` at most. One that is cut short is asked for again, once, with more room.
 * A reply is never empty, and holds none of the model's thinking.
 */
export type Chat = (messages: Message[], options: { maxTokens: number; signal?: AbortSignal }) => Promise<Reply>;

const MORE_ROOM = 4;
/** Thinking counts against the limit of tokens. A model that runs out while thinking gets the next of these on top. */
const THINKING_ROOM = [0, 4000, 25_000];
const LONGEST_PAUSE = 60_000;

/** A request that failed. If it may pass, `pause` is how many milliseconds the server asked us to wait. */
class Fault extends Error {
  readonly pause?: number;
  constructor(message: string, pause?: number) {
    super(message);
    this.pause = pause;
  }
}

/** The server found fault with what was sent, perhaps with one parameter. */
class Rejection extends Fault {}

function readReply(response: Response, body: string): Completion {
  const { status, headers } = response;
  if (status === 400 || status === 422) {
    // OpenAI may report a limit that ran out during thinking as an error.
    if (body.includes("Could not finish the message")) return { text: "", truncated: true, thought: true };
    throw new Rejection(`answered ${status}: ${body}`);
  }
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
    return readCompletion(body);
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

  async function post(body: string, signal?: AbortSignal): Promise<Completion> {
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

  const persist = (body: string, signal?: AbortSignal): Promise<Completion> =>
    pRetry(() => post(body, signal), {
      retries,
      signal,
      minTimeout: 250,
      maxTimeout: LONGEST_PAUSE,
      shouldRetry: ({ error }) =>
        error instanceof Fault && error.pause !== undefined && sleep(error.pause, true, { signal }),
    });

  // What this model takes is learnt from its answers, since its name does not tell. Requests begin with the parameters
  // that every server knows: one that ignored `max_completion_tokens` would write without limit.
  const learnt = { limitName: "max_tokens", temperature: 0 as number | undefined, thinkingRoom: 0 };

  async function complete(messages: Message[], maxTokens: number, signal?: AbortSignal): Promise<Reply> {
    for (;;) {
      const { limitName, temperature, thinkingRoom } = learnt;
      const limit = maxTokens + thinkingRoom;
      const body = JSON.stringify({ model: llm, messages, temperature, [limitName]: limit, stream: false });
      const completion = await persist(body, signal).catch((error) => {
        const names = (parameter: string) => error instanceof Rejection && error.message.includes(parameter);
        if (limitName === "max_tokens" && names("max_completion_tokens")) learnt.limitName = "max_completion_tokens";
        else if (temperature !== undefined && names("temperature")) learnt.temperature = undefined;
        else throw error;
      });
      if (!completion) continue;

      const { text, truncated, thought, refusal } = completion;
      if (refusal) throw new Fault(`refused to answer: ${refusal}`);
      const isEmpty = text.trim() === "";
      const more = truncated && (thought || isEmpty) && THINKING_ROOM.find((room) => room > thinkingRoom);
      if (more) learnt.thinkingRoom = Math.max(learnt.thinkingRoom, more);
      else if (!isEmpty) return { text, truncated };
      else if (truncated) throw new Fault(`spent ${limit} tokens without answering: use a model that thinks less`);
      else throw new Fault("gave an empty answer");
    }
  }

  return async (messages, { maxTokens, signal }) => {
    const ask = (max_tokens: number) => {
      // A reply is kept under the request as first made, so it is found whatever has been learnt since.
      const request = JSON.stringify({ model: llm, messages, temperature: 0, max_tokens, stream: false });
      const fresh = () => complete(messages, max_tokens, signal);
      return cache ? cached(cache, `${url}\n${request}`, fresh) : fresh();
    };
    try {
      const reply = await ask(maxTokens);
      return reply.truncated ? await ask(MORE_ROOM * maxTokens) : reply;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const said = (key ? error.message.replaceAll(key, "[key]") : error.message).replace(/[\s\p{Cc}]+/gu, " ");
      throw new InputError(`the endpoint ${url.origin}${url.pathname} ${said.slice(0, 300).trim()}`);
    }
  };
}
