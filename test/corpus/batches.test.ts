import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { readyBatches } from "../../src/corpus/sentences/batches.ts";
import { collect } from "../formats/samples.ts";

test("a batch ends when it is full or the source pauses", async () => {
  async function* sizes() {
    yield* [1, 2, 100_000, 3];
    await setTimeout(20);
    yield 4;
  }
  expect(await collect(readyBatches(sizes(), (size) => size))).toEqual([[1, 2, 100_000], [3], [4]]);
});

test("the items before a failure come out first", async () => {
  async function* failing() {
    yield* [1, 2];
    throw new Error("broken");
  }
  const batches = readyBatches(failing(), () => 1);
  expect((await batches.next()).value).toEqual([1, 2]);
  await expect(batches.next()).rejects.toThrow("broken");
});
