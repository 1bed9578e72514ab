/** Shares threads fairly among overlapping calls, and sends them small jobs in batches. */
import { InputError } from "../errors.ts";
import { type Outcome, outcomeOf, unwrap } from "./threads/outcome.ts";

/** A call of a method of the engine, the object that each thread keeps. */
export type Job = [method: string, ...args: unknown[]];
type Method<Member> = Extract<Member, (...args: never) => unknown>;

/** Runs batches of jobs, on this thread or on others. */
export interface Runner {
  /** How many batches it takes at a time. */
  capacity: number;
  /** How many more it takes for short calls, so that those do not wait behind long ones. */
  spare?: number;
  /** A batch that is `urgent` holds only short calls, which would otherwise wait behind a long one. */
  run(jobs: Job[], urgent?: boolean): Promise<Outcome[]>;
  /** From now on, keeps one more thread for urgent batches alone. */
  reserve?(): void;
  close(): Promise<void>;
}

/** Runs jobs side by side, so that their calls of each graph can be batched. */
export function perform(engine: Promise<object>, jobs: Job[]): Promise<Outcome[]> {
  return Promise.all(
    jobs.map(([method, ...args]) =>
      outcomeOf(async () => ((await engine) as Record<string, (...args: unknown[]) => unknown>)[method](...args)),
    ),
  );
}

/** Runs jobs on the calling thread, and lets its event loop turn between batches. */
export function inlineRunner(engine: Promise<object>): Runner {
  engine.catch(() => {});
  let rested = performance.now();
  const run = async (jobs: Job[]): Promise<Outcome[]> => {
    if (performance.now() - rested > 50) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    return perform(engine, jobs);
  };
  return { capacity: 1, run, close: async () => {} };
}

/** One call of the library. Once it is over or aborted, its waiting jobs are dropped. */
export interface Call {
  signal?: AbortSignal;
  over?: boolean;
  /** How many jobs it has submitted. */
  jobs?: number;
}

interface Waiting {
  call: Call;
  job: Job;
  cost: number;
  resolve(value: never): void;
  reject(reason: unknown): void;
}

/** In characters for the small model to segment: about ten milliseconds. A larger batch takes more memory, and no less time. */
const BATCH_COST = 3000;
/** A call of up to this many jobs is short. */
const SHORT_CALL = 4;
const isLong = ({ jobs = 0 }: Call): boolean => jobs > SHORT_CALL;

/** Stops the threads of a model that was dropped without `close()`. Work in progress keeps its scheduler reachable. */
const dropped = new FinalizationRegistry<Runner>((runner) => void runner.close().catch(() => {}));

export class Scheduler<Engine> {
  private readonly queues = new Map<Call, Waiting[]>();
  private readonly shared = new WeakMap<AbortSignal, Call>();
  private running = 0;
  /** How many of the running batches hold a job of a long call, and how many are urgent. */
  private long = 0;
  private urgent = 0;
  private due = false;
  private closing?: Promise<void>;

  constructor(readonly runner: Runner) {
    dropped.register(this, runner, this);
  }

  /** Waits for the batches that have begun. Every other job fails. */
  close(): Promise<void> {
    dropped.unregister(this);
    this.closing ??= this.runner.close();
    return this.closing;
  }

  shareTurns(signal: AbortSignal): void {
    this.shared.set(signal, { signal });
  }

  submit<Name extends keyof Engine & string>(
    given: Call,
    cost: number,
    method: Name,
    ...args: Parameters<Method<Engine[Name]>>
  ): ReturnType<Method<Engine[Name]>> {
    const call = (given.signal && this.shared.get(given.signal)) ?? given;
    return new Promise((resolve, reject) => {
      const queue = this.queues.get(call) ?? [];
      queue.push({ call, job: [method, ...args], cost, resolve, reject });
      this.queues.set(call, queue);
      call.jobs = (call.jobs ?? 0) + 1;
      if (this.due || (this.running >= this.runner.capacity && isLong(call))) return;
      this.due = true;
      queueMicrotask(() => this.dispatch());
    }) as ReturnType<Method<Engine[Name]>>;
  }

  /** Takes a job from each call in turn, so that a short call never waits for the whole of a long one. */
  private nextBatch(onlyShort: boolean): Waiting[] {
    const batch: Waiting[] = [];
    let cost = 0;
    for (const [call, queue] of this.queues) {
      if (cost >= BATCH_COST) break;
      if (onlyShort && isLong(call)) continue;
      this.queues.delete(call);
      if (call.over || call.signal?.aborted) {
        for (const { reject } of queue) reject(call.signal?.reason);
        continue;
      }
      const waiting = queue.shift() as Waiting;
      batch.push(waiting);
      cost += waiting.cost;
      if (queue.length > 0) this.queues.set(call, queue);
    }
    return batch;
  }

  private dispatch(): void {
    this.due = false;
    const { capacity, spare = 0 } = this.runner;
    for (;;) {
      const isFull = this.running - this.urgent >= capacity;
      const passing = this.urgent < spare && (isFull || this.long > 0) ? this.nextBatch(true) : [];
      const batch = passing.length > 0 || isFull ? passing : this.nextBatch(false);
      if (batch.length === 0) return;
      this.start(batch, batch === passing);
    }
  }

  private start(batch: Waiting[], isUrgent: boolean): void {
    const holdsLong = batch.some(({ call }) => isLong(call));
    const count = (step: number): void => {
      this.running += step;
      if (holdsLong) this.long += step;
      if (isUrgent) this.urgent += step;
    };
    count(1);
    const jobs = batch.map(({ job }) => job);
    const outcomes = this.closing
      ? Promise.reject(new InputError("the model has been closed"))
      : this.runner.run(jobs, isUrgent && this.long > 0);
    const answers = batch.map(({ resolve, reject }, j) =>
      outcomes.then((all) => resolve(unwrap(all[j]) as never)).catch(reject),
    );
    Promise.all(answers).finally(() => {
      count(-1);
      this.dispatch();
    });
  }
}
