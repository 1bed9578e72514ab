import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { InputError, train } from "../../src/index.ts";
import { scratch } from "../formats/samples.ts";

vi.stubEnv("FASILA_PYTHON", fileURLToPath(new URL("mock-trainer.mjs", import.meta.url)));

function runOn(name: string, content: string) {
  const file = scratch(name, content);
  return { train: [file], out: join(dirname(file), "model"), steps: 1, batch: 64 };
}

const SENTENCES = "It is late.\nWe should go.\n";

test("a finished run is not repeated, and is not passed off as a run on changed data", async () => {
  const options = runOn("train.txt", SENTENCES);
  const events = [];
  await train(options, (event) => events.push(event));
  await train(options, (event) => events.push(event));
  expect(events).toEqual([{ step: 1, steps: 1 }]);
  writeFileSync(options.train[0], `${SENTENCES}The door is shut.\n`);
  await expect(train(options)).rejects.toThrow(/files have changed/);
});

test("a fault that only a feeder thread meets is still an InputError with its line", async () => {
  const error = await train(runOn("text.jsonl", '{"text": "It is late. We should go."}\n{"text": \n')).catch((e) => e);
  expect(error).toBeInstanceOf(InputError);
  expect(error.place.line).toBe(2);
});

test("an error in the caller's own callback rejects the call", async () => {
  const fail = (): never => {
    throw new Error("mine");
  };
  await expect(train(runOn("train.txt", SENTENCES), fail)).rejects.toThrow("mine");
});

test.each([
  [{ recurrent: true }, /need --encoder/],
  [{ vocabulary: 2000 }, /need --encoder/],
  [{ fresh: true, variant: "full" }, /these files have none/],
  [{ train: ["-"] }, /more than once/],
])("%j is refused, not ignored", async (more, message) => {
  await expect(train({ ...runOn("train.txt", SENTENCES), ...more })).rejects.toThrow(message);
});
