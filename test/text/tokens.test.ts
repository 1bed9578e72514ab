import fc from "fast-check";
import { expect, test } from "vitest";
import { normalize, offsetOfLetters } from "../../src/text/forms.ts";
import { Gap, tokenize } from "../../src/text/tokens.ts";
import { anyText, graphemeEdges } from "./arbitraries.ts";

const forms = (text) => {
  const { starts, ends } = tokenize(text);
  return starts.map((start, t) => text.slice(start, ends[t]));
};

test.each([
  ["don't pay $3.50", ["don", "'", "t", "pay", "$", "3", ".", "50"]],
  ["قَالَ: «نعم»", ["قَالَ", ":", "«", "نعم", "»"]],
  ["我有2个iPhone。", ["我", "有", "2", "个", "iPhone", "。"]],
  ["น้ำดี", ["น้ำ", "ดี"]],
  ["👨‍👩‍👧🇸🇦🇪🇬👍🏽!", ["👨‍👩‍👧", "🇸🇦", "🇪🇬", "👍🏽", "!"]],
  ["co\u00adop.\u200f x", ["co\u00adop", ".\u200f", "x"]],
])("%s is cut into its tokens", (text, expected) => {
  expect(forms(text)).toEqual(expected);
});

test("a token knows what white space follows it, and CRLF is one newline", () => {
  const { none, space, newline, paragraph } = Gap;
  expect(tokenize("a, b\r\nc \r\n \r\nd\u2029e\t f").gaps).toEqual([
    none,
    space,
    newline,
    paragraph,
    paragraph,
    space,
    none,
  ]);
});

test("tokens cover all but white space, and two that touch never share a grapheme", () => {
  fc.assert(
    fc.property(anyText(), (text) => {
      const { starts, ends } = tokenize(text);
      const edges = graphemeEdges(text);
      expect(forms(text).join("")).toBe(text.replace(/\s/g, ""));
      for (let t = 1; t < starts.length; t++) if (starts[t] === ends[t - 1]) expect(edges.has(starts[t])).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("cutting again from any token's start gives the same tokens", () => {
  fc.assert(
    fc.property(anyText(), fc.nat(), (text, n) => {
      const { starts } = tokenize(text);
      fc.pre(starts.length > 0);
      expect(forms(text.slice(starts[n % starts.length]))).toEqual(forms(text).slice(n % starts.length));
    }),
    { seed: 2, numRuns: 1000 },
  );
});

test("the model reads Arabic without vowel signs, tatweel or presentation forms", () => {
  expect(["كِتَابٌ", "كتـــاب", "ﻛﺘﺎﺏ"].map(normalize)).toEqual(["كتاب", "كتاب", "كتاب"]);
});

test("a cut between letters keeps each vowel sign with its letter, and never enters a ligature", () => {
  expect(offsetOfLetters("وَبِهِ", 2)).toBe(4);
  expect(offsetOfLetters("ﻻم", 1)).toBe(-1);
});
