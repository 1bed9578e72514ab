import { expect, test } from "vitest";
import type { Engine } from "../../src/pipeline/engine.ts";
import { inlineRunner, Scheduler } from "../../src/runtime/scheduler.ts";

test("a job that throws does not fail another call's job in the same batch", async () => {
  const engine = { parseText: async (text: string) => text.length } as unknown as Engine;
  const scheduler = new Scheduler(inlineRunner(Promise.resolve(engine)));
  const [bad, good] = [null, "four"].map((text) => scheduler.submit({}, 1, "parseText", text));
  await expect(bad).rejects.toThrow(TypeError);
  expect(await good).toBe(4);
});

/** A scheduler whose batches never end, and the batches that it has begun. */
function stuck() {
  const batches: { texts: unknown[]; urgent?: boolean }[] = [];
  const scheduler = new Scheduler<Engine>({
    capacity: 4,
    spare: 1,
    run: (jobs, urgent) => new Promise(() => batches.push({ texts: jobs.map(([, text]) => text), urgent })),
    close: async () => {},
  });
  return { batches, scheduler };
}

test.each([5, 50])("a short call beside %i jobs of a long one gets an urgent batch to itself", async (jobs) => {
  const { batches, scheduler } = stuck();
  const long = {};
  for (let j = 0; j < jobs; j++) scheduler.submit(long, 2000, "parseText", "book");
  await Promise.resolve();
  scheduler.submit({}, 1, "parseText", "note");
  await Promise.resolve();
  expect(batches.filter(({ urgent }) => urgent)).toEqual([{ texts: ["note"], urgent: true }]);
});

test("calls that share their turns count as one long call", async () => {
  const { batches, scheduler } = stuck();
  const { signal } = new AbortController();
  scheduler.shareTurns(signal);
  for (let j = 0; j < 50; j++) scheduler.submit({ signal }, 2000, "parseText", "one of a list");
  await Promise.resolve();
  scheduler.submit({}, 1, "parseText", "note");
  await Promise.resolve();
  expect(batches.at(-1)).toEqual({ texts: ["note"], urgent: true });
});
