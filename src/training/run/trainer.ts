/** Drives scripts/trainer/main.py, which computes the gradients and exports the graphs. */
import { once } from "node:events";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { InputError } from "../../errors.ts";
import { frameOf } from "../batches/batch.ts";
import type { TrainEvent } from "../train.ts";
import { runPython, SCRIPTS } from "./python.ts";

/** A Python process that does one job at a time. PyTorch is slow to start, so many short runs should share one. */
export class Trainer {
  private readonly input = new PassThrough();
  /** Rejects when Python stops, which it never should during a job. */
  private stopped?: Promise<never>;
  private onLine?: (line: string) => void;

  constructor(private readonly signal?: AbortSignal) {}

  private async start(): Promise<never> {
    const { input, signal } = this;
    await runPython(join(SCRIPTS, "trainer", "main.py"), [], { input, signal, onLine: (line) => this.onLine?.(line) });
    throw new InputError("Python stopped before its job was done");
  }

  async run(job: object, frames: AsyncIterable<Uint8Array> | [], onEvent: (event: TrainEvent) => void): Promise<void> {
    let isFinished = false;
    const finished = new Promise<void>((resolve, reject) => {
      this.onLine = (line) => {
        // Libraries may print too.
        if (!line.startsWith('{"')) return;
        const event = JSON.parse(line);
        isFinished ||= event.finished === true;
        if (isFinished) return resolve();
        try {
          onEvent(event);
        } catch (error) {
          // The job fails even if it has just finished, and throwing on stops Python.
          reject(error);
          throw error;
        }
      };
    });
    this.stopped ??= this.start();
    const { input, stopped } = this;
    // If Python stops, its own message is the one that matters, and not the broken pipe's.
    const drained = () => Promise.race([stopped, once(input, "drain").catch(() => stopped)]);
    const feed = async (): Promise<void> => {
      input.write(frameOf([], { job }));
      for await (const frame of frames) {
        // A job with a time limit may finish before its batches do.
        if (isFinished) break;
        if (!input.write(frame)) await drained();
      }
      input.write(frameOf([], { end: true }));
    };
    await Promise.race([stopped, Promise.all([feed(), finished])]);
  }

  /** Stops Python, even in the middle of a job. */
  async close(): Promise<void> {
    this.input.end();
    await this.stopped?.catch(() => {});
  }
}
