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
