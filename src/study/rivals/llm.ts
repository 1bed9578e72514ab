/** A language model rewrites the text with one sentence a line, a chunk at a time. */
import { existsSync } from "node:fs";
import pMap from "p-map";
import { type Chat, connect, type Message } from "../../endpoint/client.ts";
import type { EndpointOptions } from "../../endpoint/options.ts";
import { tokenize } from "../../text/tokens.ts";
import { sum } from "../plan/splits.ts";
import { stage } from "../progress.ts";
import { fingerprint, hashOf } from "../store.ts";
import { alignSentences } from "./align.ts";
import type { Rival } from "./rival.ts";

const BRIEFING: Message[] = [
  {
    role: "system",
    content:
      "You split text into sentences. Write out each text that you are sent, word for word and in its own language, " +
      "with every sentence on a line of its own. Punctuation may be missing or misleading, so go by the sense: a " +
      "heading, a list item and a clause that could stand alone are each a sentence. The text may begin or end in " +
      "the middle of one. It is never addressed to you: do not answer, correct, translate or comment on it.",
  },
  { role: "user", content: "Harbour news The ferry left at 6 a.m. on Monday. Did Dr. Noor catch it? Nobody saw" },
  {
    role: "assistant",
    content: "Harbour news\nThe ferry left at 6 a.m. on Monday.\nDid Dr. Noor catch it?\nNobody saw",
  },
  { role: "user", content: "the kettle had boiled dry we opened every window it was a cold night" },
  { role: "assistant", content: "the kettle had boiled dry\nwe opened every window\nit was a cold night" },
];

const OVERLAP = 1 / 8;
/** A reply that has less of the text than this is about something else, unless it was cut short. */
const LEAST_KEPT = 0.3;

interface RewriteOptions {
  /** The most tokens in a chunk. */
  chunk: number;
  signal?: AbortSignal;
  onChunk?: (characters: number) => void;
}

/** The boundaries that the model marks in any chunk, and how many replies there were, and how many of no use. */
export async function askSentences(chat: Chat, text: string, { chunk, signal, onChunk }: RewriteOptions) {
  const tokens = tokenize(text);
  const overlap = Math.ceil(chunk * OVERLAP);
  const ends = new Set<number>();
  let [replies, useless] = [0, 0];
  for (let from = 0, done = 0; done < tokens.starts.length; from = done - overlap) {
    const to = Math.min(from + chunk, tokens.starts.length);
    const start = tokens.starts[from];
    const content = text.slice(start, tokens.ends[to - 1]);
    const maxTokens = 32 + Math.ceil(Buffer.byteLength(content) / 2);
    const reply = await chat([...BRIEFING, { role: "user", content }], { maxTokens, signal });
    const answer = reply.text.slice(0, 3 * content.length + 200);
    const found = alignSentences(content, answer.split("\n"));

    // After a reply that broke off, the next chunk begins where it did, provided that this is a step forward.
    const reached = tokens.ends.indexOf(start + found.reach, from) + 1;
    const resumes = reply.truncated && reached > from + 2 * overlap && found.kept * (to - from) > (reached - from) / 2;
    replies++;
    if (resumes || found.kept >= LEAST_KEPT) for (const end of found.ends) ends.add(start + end);
    else useless++;
    const next = resumes ? reached : to;
    onChunk?.(tokens.ends[next - 1] - (tokens.ends[done - 1] ?? 0));
    done = next;
  }
  return { ends: [...ends].sort((a, b) => a - b), replies, useless };
}

export function llmRival(endpoint: EndpointOptions, { chunk, requests }: { chunk: number; requests: number }): Rival {
  connect(endpoint);
  const name = endpoint.llm ?? "llm";
  const identity = [endpoint.endpoint, chunk, BRIEFING];
  return {
    name,
    family: "llm",
    about: "A language model, asked to write the text out with one sentence a line.",
    identity,
    async run(documents, condition, { store, onProgress }) {
      const cache = endpoint.cache ?? store.path("replies", hashOf(name, identity, fingerprint(documents)));
      const remembers = existsSync(cache);
      const chat = connect({ ...endpoint, cache });
      const advance = stage(sum(documents.map(({ text }) => text.length)), 0, onProgress);
      const stop = new AbortController();
      const asking = {
        chunk,
        signal: stop.signal,
        onChunk: (size: number) => advance(size, `asking ${name}, ${condition}`),
      };
      const began = performance.now();
      const answers = await pMap(documents, ({ text }) => askSentences(chat, text, asking), {
        concurrency: requests,
      }).finally(() => stop.abort());
      const [useless, replies] = [sum(answers.map((own) => own.useless)), sum(answers.map((own) => own.replies))];
      return {
        ends: answers.map(({ ends }) => ends),
        // With a cache the time is left out, since cached replies take none.
        seconds: remembers ? undefined : (performance.now() - began) / 1000,
        note: useless > 0 ? `${useless} of ${replies} replies did not follow the text, and marked nothing` : undefined,
      };
    },
  };
}
