import { expect, test } from "vitest";
import { formatChapters } from "../../src/topics/chapters.ts";

const topic = (keywords, startTime?, endTime?) => ({
  text: "x".repeat(30),
  first: 0,
  length: 1,
  keywords,
  startTime,
  endTime,
});
const TOPICS = [topic(["dough", "yeast", "oven", "salt"], 4.2, 60), topic(["R&D"], 75.5, 3000), topic([], 3725, 3800)];

test("chapter lines start at zero, as video sites require, and gain hours when they need them", () => {
  expect(formatChapters(TOPICS)).toBe("00:00 dough, yeast, oven\n01:15 R&D\n1:02:05 Topic 3\n");
});

test("WebVTT chapters follow one another without gaps, and their titles are escaped", () => {
  expect(formatChapters(TOPICS, "vtt").trim().split("\n\n")).toEqual([
    "WEBVTT",
    "00:00:00.000 --> 00:01:15.500\ndough, yeast, oven",
    "00:01:15.500 --> 01:02:05.000\nR&amp;D",
    "01:02:05.000 --> 01:03:20.000\nTopic 3",
  ]);
});

test("a topic without a time joins the chapter before, and the last lasts as long as it takes to say", () => {
  expect(formatChapters([topic(["a"], 0), topic(["b"]), topic(["c"], 9)], "vtt")).toBe(
    "WEBVTT\n\n00:00:00.000 --> 00:00:09.000\na\n\n00:00:09.000 --> 00:00:11.000\nc\n",
  );
});

test("topics without any time are refused", () => {
  expect(() => formatChapters([topic(["a"])])).toThrow(/chapters need times/);
});
