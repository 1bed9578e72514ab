/**
 * A small build system. Each stage is a folder, which stays finished for as long as its settings and the stages that it
 * uses do not change.
 */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../src/errors.ts";
import type { TrainOptions } from "../../src/training/options.ts";
import { Trainer } from "../../src/training/run/trainer.ts";
import { trainWith } from "../../src/training/train.ts";

export const SENTENCE_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

export interface Job {
  /** All that decides its result, apart from the stages that it uses. */
  settings: unknown;
  /** Fills the folder. It may find there what an interrupted run of the same job left. */
  run(out: string, log: (event: object) => void): Promise<void>;
}

export interface Context {
  corpora: string;
  /** The pretrained encoder that the models start from. */
  encoder: string;
  /** The folder of the last release's `small`, whose adapters must open with the new one. */
  earlier: string;
  /** The pretrained encoder that the topic model's table is distilled from. */
  sentenceEncoder: string;
  threads?: number;
  /** Builds another stage if need be, and gives its folder. */
  use(stage: string): Promise<string>;
  /** An amount of work, scaled by the budget. */
  scaled(amount: number, least?: number): number;
  training(options: Omit<TrainOptions, "out">): Job;
}

export type Stages = Record<string, (context: Context) => Promise<Job>>;

export interface Setup extends Pick<Context, "corpora" | "encoder" | "sentenceEncoder" | "earlier" | "threads"> {
  work: string;
  /** The share of each stage's steps and text that is used. */
  budget: number;
  feeders: number;
  /** Folders that stand for stages, by name. */
  reuse: Record<string, string>;
  /** Training options that override the stages' own. */
  set: Partial<TrainOptions>;
}

interface Built {
  folder: string;
  key: string;
}

/** A budget below this leaves a stage only a step or two, so from there on it shrinks batches and the vocabulary. */
const TINY_BUDGET = 0.001;
const LEAST = { batch: 200, vocabulary: 3000 };

export const checksum = (...parts: (string | Buffer)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

function contentsOf(folder: string): string {
  const files = readdirSync(folder).map((name) => join(folder, name));
  return checksum(...files.sort().flatMap((file) => (statSync(file).isFile() ? checksum(readFileSync(file)) : [])));
}

export class Recipe {
  private readonly built = new Map<string, Built>();
  private readonly trainer = new Trainer();

  constructor(
    private readonly stages: Stages,
    private readonly setup: Setup,
    private readonly log: (stage: string, event: object) => void,
  ) {}

  async build(name: string): Promise<Built> {
    if (!Object.hasOwn(this.stages, name))
      throw new InputError(`no stage is named ${name}; there are ${Object.keys(this.stages).join(", ")}`);
    const reused = this.setup.reuse[name];
    if (!this.built.has(name))
      this.built.set(name, reused ? { folder: reused, key: contentsOf(reused) } : await this.run(name));
    return this.built.get(name) as Built;
  }

  /** Stops the Python process that the training stages share. */
  close(): Promise<void> {
    return this.trainer.close();
  }

  private async run(name: string): Promise<Built> {
    const used = new Map<string, string>();
    const job = await this.stages[name](this.contextFor(used));
    const key = checksum(JSON.stringify([job.settings, [...used].sort()]));
    const folder = join(this.setup.work, name);
    const record = `${folder}.json`;
    const before = existsSync(record) ? JSON.parse(readFileSync(record, "utf8")) : undefined;
    if (before?.key === key && before.finished && existsSync(folder)) return { folder, key };
    if (before === undefined && existsSync(folder))
      throw new InputError("the recipe did not make this folder; move it, or name it in --reuse", { file: folder });
    if (before?.key !== key) rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(record, JSON.stringify({ key, finished: false }));
    await job.run(folder, (event) => this.log(name, event));
    writeFileSync(record, JSON.stringify({ key, finished: true }));
    this.log(name, { finished: true });
    return { folder, key };
  }

  private contextFor(used: Map<string, string>): Context {
    const { corpora, encoder, sentenceEncoder, earlier, threads, feeders, budget, set } = this.setup;
    const scaled = (amount: number, least = 2): number =>
      Math.min(Math.max(Math.round(amount * budget), least), amount);
    return {
      corpora,
      encoder,
      earlier,
      sentenceEncoder,
      threads,
      scaled,
      use: async (stage) => {
        const { folder, key } = await this.build(stage);
        used.set(stage, key);
        return folder;
      },
      training: (options) => {
        const settings = { ...options, steps: scaled(options.steps ?? 0), ...set };
        for (const size of budget < TINY_BUDGET ? (["batch", "vocabulary"] as const) : []) {
          const full = options[size];
          if (full) settings[size] = set[size] ?? scaled(full / TINY_BUDGET, LEAST[size]);
        }
        return {
          settings,
          // Only the last stages of a model learn morphology, and they ask for it.
          run: (out, log) =>
            trainWith(
              this.trainer,
              { morphology: false, ...settings, out, feeders, threads },
              (event) => (event.dev || event.step % 20 === 0) && log(event),
            ),
        };
      },
    };
  }
}
