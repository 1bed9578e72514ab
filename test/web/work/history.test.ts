import { expect, it } from "vitest";
import { BLANK, History, type Work } from "../../../src/web/work/history.ts";

const work = (text: string): Work => ({ source: { text, format: "auto" }, corrections: [] });
const textOf = (history: History): string => history.work.source.text;

/** The texts that undoing goes through. */
function past(history: History): string[] {
  const texts = [textOf(history)];
  while (history.can(-1)) {
    history.move(-1);
    texts.push(textOf(history));
  }
  return texts;
}

it("undoes and redoes a step at a time, and a new step ends what could be redone", () => {
  const history = new History();
  for (const text of ["a", "b", "c"]) history.push(work(text));
  for (const direction of [-1, -1, 1] as const) history.move(direction);
  expect(textOf(history)).toBe("b");
  history.push(work("d"));
  expect(history.can(1)).toBe(false);
  expect(past(history)).toEqual(["d", "b", "a", ""]);
});

it("takes typing as one step until it pauses, or something else is done", () => {
  const history = new History();
  for (const [text, time] of Object.entries({ a: 0, ab: 500, abc: 1000, abcd: 3000 })) history.type(work(text), time);
  history.push(work("pasted"));
  history.type(work("pasted!"), 3001);
  expect(past(history)).toEqual(["pasted!", "pasted", "abcd", "abc", ""]);
});

it("leaves no trace of a retracted step", () => {
  const history = new History();
  history.push(work("slip"));
  history.retract();
  expect([textOf(history), history.can(1)]).toEqual(["", false]);
});

it("stores nothing from before a clearing, which can still be undone", () => {
  const history = new History();
  for (const step of [work("private"), { ...BLANK, cleared: true }, work("new")]) history.push(step);
  expect(past(new History(structuredClone(history.toStore())))).toEqual(["new", ""]);
  expect(past(history)).toContain("private");
});

it("stores every step on one long text, but of many long texts only the last", () => {
  const history = new History();
  const [a, b, c] = ["a", "b", "c"].map((letter) => work(letter.repeat(3e6)));
  for (const step of [a, b, c]) history.push(step);
  expect(history.toStore().steps.map(({ source }) => source.text[0])).toEqual(["b", "c"]);
  for (let step = 0; step < 20; step++) history.push({ ...c });
  expect(history.toStore().steps).toHaveLength(21);
});
