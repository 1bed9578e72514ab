import { once } from "node:events";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { PieceTokenizer } from "../../text/pieces.ts";
import { frameOf } from "../batches/batch.ts";
import { ExampleBuilder } from "../batches/example.ts";
import type { FeederData } from "../batches/feeder.ts";
import { BATCHES_A_ROUND, devFrames, Sampler } from "../batches/sampler.ts";
import { type Corpus, readCorpus } from "../data/corpus.ts";
import type { Source } from "../options.ts";
import type { TrainEvent } from "../train.ts";
import { runPython, SCRIPTS } from "./python.ts";

const CORPORA_KEPT = 4;

/** Training runs with one tokenizer, one at a time, that share a Python process and the corpora that were last read. */
export class Series {
  private readonly input = new PassThrough();
  private readonly corpora = new Map<string, Promise<Corpus>>();
  private speller?: PieceTokenizer;
  private python?: Promise<void>;
  private onLine?: (line: string) => void;

  readonly read = async (source: Source): Promise<Corpus> => {
    const reading = this.corpora.get(source.file) ?? readCorpus(source);
    this.corpora.delete(source.file);
    this.corpora.set(source.file, reading);
    if (this.corpora.size > CORPORA_KEPT) this.corpora.delete([...this.corpora.keys()][0]);
    return { ...(await reading), source };
  };

  readonly frames = (data: FeederData, from: number): AsyncGenerator<Uint8Array> => this.build(data, from);

  /** The frames that the feeders would build. */
  private async *build({ plan, manifest, tokenizer }: FeederData, from: number): AsyncGenerator<Uint8Array> {
    this.speller ??= new PieceTokenizer(tokenizer);
    const builder = new ExampleBuilder(this.speller, manifest, plan.weights);
    for (const source of plan.dev) yield* devFrames(await this.read(source), "dev", builder, plan);
    const sampler = new Sampler(await Promise.all(plan.train.map(this.read)), builder, plan);
    for (let first = from - (from % BATCHES_A_ROUND); first < plan.steps; first += BATCHES_A_ROUND) {
      yield* sampler.round(first / BATCHES_A_ROUND).slice(Math.max(from - first, 0), plan.steps - first);
    }
  }

  async run(job: object, frames?: AsyncIterable<Uint8Array>, onEvent?: (event: TrainEvent) => void): Promise<void> {
    const { input } = this;
    this.python ??= runPython(join(SCRIPTS, "trainer", "series.py"), [], {
      input,
      onLine: (line) => this.onLine?.(line),
    });
    const { python } = this;
    const finished = new Promise<void>((resolve) => {
      this.onLine = (line) => {
        if (!line.startsWith('{"')) return;
        const event = JSON.parse(line);
        return event.finished ? resolve() : onEvent?.(event);
      };
    });
    const feed = async (): Promise<void> => {
      input.write(frameOf([], { job }));
      // If Python stops, its own message is the one that matters.
      for await (const frame of frames ?? []) if (!input.write(frame)) await once(input, "drain").catch(() => python);
      await finished;
    };
    await Promise.race([python, feed()]);
  }

  /** Stops Python, even in the middle of a run. */
  async close(): Promise<void> {
    this.input.end();
    await this.python?.catch(() => {});
  }
}
