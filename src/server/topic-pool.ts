/** Topics and chunks are found in threads of their own, which ask the server's model for sentences and vectors. */
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { Piscina } from "piscina";
import type { ChunkOptions } from "../chunks/options.ts";
import type { Model } from "../pipeline/model.ts";
import { type Outcome, unwrap } from "../pipeline/outcome.ts";
import type { TopicOptions } from "../topics/options.ts";
import type { Utterance } from "../topics/utterance.ts";

export type TopicJob = ["topics", string | Utterance[], TopicOptions] | ["chunk", string, ChunkOptions];
export type RemoteModel = Pick<Model, "segment" | "vectors">;

/** Closing the port aborts the job. */
export interface TopicTask {
  job: TopicJob;
  port: MessagePort;
}

export const channelOf = (port: MessagePort) => ({
  post: (message: unknown) => port.postMessage(message),
  on: (listener: (message: unknown) => void) => port.on("message", listener),
  timeout: -1,
});

export class TopicPool {
  private readonly pool: Piscina<TopicTask, Outcome<unknown[]>>;

  constructor(
    private readonly model: Model,
    threads: number,
  ) {
    this.pool = new Piscina({
      filename: new URL("../../dist/server/topic-worker.js", import.meta.url).href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: Infinity,
      concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
      atomics: "disabled",
      recordTiming: false,
      execArgv: [],
    });
    // A thread that fails between jobs is just replaced.
    this.pool.on("error", () => {});
  }

  async run(job: TopicJob, signal: AbortSignal): Promise<unknown[]> {
    signal.throwIfAborted();
    const { port1, port2: port } = new MessageChannel();
    // An error loses its class on the way to a thread and back, so the model's own is kept here.
    let fault: unknown;
    const keep = (error: unknown): never => {
      fault = error;
      throw error;
    };
    const model: RemoteModel = {
      segment: (text, options) => this.model.segment(text, { ...options, signal }).catch(keep),
      vectors: (texts) => this.model.vectors(texts, { signal }).catch(keep),
    };
    createBirpc(model, channelOf(port1));
    signal.addEventListener("abort", () => port1.close());
    try {
      return unwrap(await this.pool.run({ job, port }, { transferList: [port] }));
    } catch (error) {
      throw fault ?? error;
    } finally {
      port1.close();
    }
  }

  /** Waits for running jobs, since stopping a thread inside ONNX Runtime aborts the process. */
  close(): Promise<void> {
    return this.pool.close();
  }
}
