import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { carry } from "../../../src/web/work/carry.ts";
import { type Corrections, marksIn, withMark } from "../../../src/web/work/corrections.ts";
import { draft } from "../../../src/web/work/draft.ts";
import { Reading, withoutSpace } from "../../../src/web/work/reading.ts";

/** A reading in which the model ends a sentence at each `|`. */
function read(marked: string, isComplete = true): Reading {
  const reading = new Reading(marked.replaceAll("|", ""));
  let offset = 0;
  for (const part of marked.split("|")) {
    const [text, start] = [part.trim(), offset + part.search(/\S/)];
    if (text !== "")
      reading.add({
        text,
        start,
        end: start + text.length,
        score: 0.9,
        newParagraph: offset === 0 || part.startsWith("\n\n"),
      });
    offset += part.length;
  }
  reading.isComplete = isComplete;
  return reading;
}

/** Adds a mark after `words`, with which the text starts. */
const mark = (reading: Reading, words: string, ends: boolean, earlier: Corrections = []) =>
  withMark(earlier, reading, withoutSpace(words).length, ends);
const shown = (reading: Reading, corrections: Corrections) => draft(reading, marksIn(reading, corrections));
const split = (marked: string, corrections: Corrections) => shown(read(marked), corrections).map(({ text }) => text);

describe("a correction", () => {
  const reading = read("The ferry left at dawn.| Nobody waved.");
  const cut = mark(reading, "The ferry left", true);

  it("cuts or joins, and is marked", () => {
    expect(shown(reading, mark(reading, "The ferry left at dawn.", false, cut))).toMatchObject([
      { text: "The ferry left", isCut: true, joins: [], newParagraph: true, closes: false },
      { text: "at dawn. Nobody waved.", isCut: false, joins: [19], newParagraph: false, closes: true },
    ]);
  });

  it("holds at every threshold, also if the model agreed when it was made", () => {
    const low = read("The ferry left| at dawn.| Nobody waved.");
    const again = mark(low, "The ferry left", true, mark(low, "The ferry left", false));
    expect(split("The ferry left at dawn. Nobody waved.", again)).toEqual(["The ferry left", "at dawn. Nobody waved."]);
  });

  it.each([
    ["The ferry  left\nat dawn.", "The ferry  left"],
    ["Later that week, the ferry left at dawn. Nobody waved.", "Later that week, the ferry left"],
    ["A ferry left at dawn! Nobody came", "A ferry left"],
    ["The ferry left. at dawn. Nobody waved.", "The ferry left."],
    ["The ferry leftover at dawn. Nobody waved.", "The ferry leftover"],
    ["The ferry departed at dawn. Nobody waved.", "The ferry departed"],
    ["Quite another story, told twice over.", "Quite another story, told twice over."],
  ])("follows the text to %j", (edited, first) => expect(split(edited, cut)[0]).toBe(first));

  it("joins no paragraphs, and puts no space into Chinese", () => {
    const join = mark(read("下雨了。|回家吧。"), "下雨了。", false);
    expect(split("下雨了。|回家吧。", join)).toEqual(["下雨了。回家吧。"]);
    expect(split("下雨了。|\n\n回家吧。", join)).toEqual(["下雨了。", "回家吧。"]);
  });

  it("keeps those that lie beyond what has been read so far", () => {
    const late = mark(reading, "The ferry left at dawn. Nobody", true);
    const both = mark(read("The ferry left at dawn.", false), "The", true, late);
    expect(shown(reading, both).map(({ text }) => text)).toEqual(["The", "ferry left at dawn.", "Nobody", "waved."]);
  });

  it("counts in the text without its markup", () => {
    const marked = new Reading("The **ferry** left at dawn.");
    marked.add({
      text: "The **ferry** left at dawn.",
      plain: "The ferry left at dawn.",
      start: 0,
      end: 27,
      score: 1,
      newParagraph: true,
    });
    expect(shown(marked, cut).map(({ text }) => text)).toEqual(["The ferry left", "at dawn."]);
  });

  it("never loses a word, and gives just the boundaries that the model and the marks ask for", () => {
    const gap = fc.record({ model: fc.boolean(), user: fc.constantFrom(true, false, undefined) });
    const property = fc.property(fc.array(gap, { maxLength: 12 }), (gaps) => {
      const text = (ends: (own: (typeof gaps)[0]) => boolean) =>
        `${gaps.map((own) => (ends(own) ? "ab|" : "ab ")).join("")}end`;
      const marks = new Map(gaps.flatMap(({ user }, g) => (user === undefined ? [] : [[2 * g + 2, user] as const])));
      const sentences = draft(read(text(({ model }) => model).replaceAll("|", "| ")), marks);
      expect(sentences.map((own) => own.text).join("|")).toBe(text(({ model, user }) => user ?? model));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("carry", () => {
  const words = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => `w${from + n}x`).join("");

  it("finds a place between any two edits", () => {
    const edit = fc.tuple(fc.nat(20), fc.stringMatching(/^[A-Z]{0,40}$/));
    const property = fc.property(edit, edit, ([dropped, added], [kept, ending]) => {
      const [before, after] = [words(0, 25), words(25, 50)];
      const start = added + words(dropped, 25);
      const now = start + words(25, 30 + kept) + ending;
      expect(carry(before + after, now, [before.length])).toEqual([start.length]);
    });
    fc.assert(property, { seed: 1 });
  });

  it("tells repeated passages apart, and follows one that moved", () => {
    const [verse, other] = [words(0, 30), words(30, 60)];
    const place = verse.length + 50;
    expect(carry(`a${verse.repeat(3)}b`, `cd${verse.repeat(3)}e`, [place + 1])).toEqual([place + 2]);
    expect(carry(verse + other, other + verse, [50, place])).toEqual([other.length + 50, 50]);
  });

  it("drops a place whose passage is gone", () => {
    expect(carry(words(0, 90), words(0, 30) + words(60, 90), [words(0, 45).length])).toEqual([undefined]);
  });
});
