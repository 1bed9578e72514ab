import { setMaxListeners } from "node:events";
import { createBirpc } from "birpc";
import { findChunks, measureOf } from "../chunks/chunk.ts";
import type { Measure } from "../chunks/options.ts";
import type { Model } from "../pipeline/model.ts";
import type { Call, Job } from "../runtime/scheduler.ts";
import { type Outcome, outcomeOf } from "../runtime/threads/outcome.ts";
import { findTopics } from "../topics/topics.ts";
import { channelOf, type RemoteModel, type TopicTask } from "./topic-pool.ts";

/** A thread reads a tokenizer once. */
const measures = new Map<string, Promise<Measure>>();

async function measureBy(tokenizer?: string): Promise<Measure | undefined> {
  if (tokenizer === undefined) return undefined;
  if (!measures.has(tokenizer)) measures.set(tokenizer, measureOf({ tokenizer }));
  return measures.get(tokenizer);
}

export default function perform({ job, port, tokenizer }: TopicTask): Promise<Outcome> {
  const remote = createBirpc<RemoteModel>({}, channelOf(port));
  const leaving = new AbortController();
  const { signal } = leaving;
  setMaxListeners(0, signal);
  port.once("close", () => {
    leaving.abort();
    remote.$close();
  });
  const model = {
    segment: (text, options) => remote.segment(text, { ...options, signal: undefined }),
    vectors: (texts) => remote.vectors(texts),
    submit: (_: Call, cost: number, ...job: Job) => remote.submit(cost, ...job),
  } as Pick<Model, "segment" | "vectors"> as Model;
  return outcomeOf<unknown[]>(async () =>
    job[0] === "topics"
      ? findTopics(model, job[1], { ...job[2], signal })
      : findChunks(model, job[1], { ...job[2], length: await measureBy(tokenizer), signal }),
  );
}
