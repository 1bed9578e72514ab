import { expect, onTestFinished, test, vi } from "vitest";
import { topics } from "../../../src/index.ts";
import { c99 } from "../../../src/topics/methods/c99.ts";

/** A signal that is aborted at the first pause, and a clock by which every step is slow. */
function abortedSoon() {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  const leaving = new AbortController();
  setImmediate(() => leaving.abort(new Error("left")));
  return leaving.signal;
}

test.each(["texttiling", "texttiling-ar", "c99", "c99-ar"])("%s stops when it is aborted midway", async (method) => {
  await expect(topics(["a boat", "the sea", "some bread"], { method, signal: abortedSoon() })).rejects.toThrow("left");
});

test("C99 can be aborted while it compares utterances", async () => {
  await expect(c99(Array(5).fill(new Map([["boat", 1]])), abortedSoon())).rejects.toThrow("left");
});
