/** Topics and chunks are found in the model's threads, off the server's event loop. From there they ask the model for jobs. */
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { ChunkOptions } from "../chunks/options.ts";
import type { Engine } from "../pipeline/engine.ts";
import type { Model } from "../pipeline/model.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { Prose } from "../prose/prose.ts";
import type { Call, Job } from "../runtime/scheduler.ts";
import { type Outcome, unwrap } from "../runtime/threads/outcome.ts";
import type { ThreadRunner } from "../runtime/threads/pool.ts";
import type { Utterance } from "../topics/input/utterance.ts";
import type { TopicOptions } from "../topics/options.ts";

export type TopicJob = ["topics", string | Utterance[], TopicOptions] | ["chunk", string, ChunkOptions];
export type RemoteModel = Pick<Model, "segment" | "vectors"> & { submit(cost: number, ...job: Job): Promise<unknown> };

const WORKER = new URL("../../dist/server/topic-worker.js", import.meta.url);

/** Closing the port aborts the job. */
export interface TopicTask {
  job: TopicJob;
  port: MessagePort;
  /** The name of the tokenizer that measures chunks. */
  tokenizer?: string;
}

export const channelOf = (port: MessagePort) => ({
  post: (message: unknown) => port.postMessage(message),
  on: (listener: (message: unknown) => void) => port.on("message", listener),
  timeout: -1,
});

export class TopicPool {
  constructor(
    private readonly model: Pipeline,
    private readonly tokenizer?: string,
  ) {}

  async run(job: TopicJob, signal: AbortSignal): Promise<unknown[]> {
    signal.throwIfAborted();
    const { port1, port2: port } = new MessageChannel();
    // An error loses its class on the way to a thread and back, so the model's own is kept here.
    let fault: unknown;
    const keep = (error: unknown): never => {
      fault = error;
      throw error;
    };
    const call: Call = { signal };
    const model: RemoteModel = {
      // Prose loses its class too.
      segment: (text, options) =>
        this.model.segment(typeof text === "string" ? text : Prose.from(text), { ...options, signal }).catch(keep),
      vectors: (texts) => this.model.vectors(texts, { signal }).catch(keep),
      submit: (cost, method, ...args) =>
        this.model.submit(call, cost, method as keyof Engine, ...(args as never)).catch(keep),
    };
    createBirpc(model, channelOf(port1));
    signal.addEventListener("abort", () => port1.close());
    try {
      return unwrap(
        await (this.model.runner as ThreadRunner).runModule<Outcome<unknown[]>>(
          WORKER,
          { job, port, tokenizer: this.tokenizer },
          [port],
        ),
      );
    } catch (error) {
      throw fault ?? error;
    } finally {
      port1.close();
    }
  }
}
