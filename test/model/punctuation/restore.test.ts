import fc from "fast-check";
import { expect, test } from "vitest";
import { Choice } from "../../../src/model/punctuation/choices.ts";
import { PunctuationWriter } from "../../../src/model/punctuation/restore.ts";
import { tokenize } from "../../../src/text/tokens.ts";
import { anyText } from "../../text/arbitraries.ts";

const { comma, enumeration, question, capitalised, capitals, runsOn } = Choice;

/** `choices` has the tokens that are not left as they are, by index. */
function write(text, choices = {}, writer = new PunctuationWriter()) {
  const punctuation = tokenize(text).starts.map((_, t) => choices[t] ?? 0);
  return writer.write({ text, punctuation, logits: punctuation.map(() => 0), spaceBefore: " " });
}

test.each([
  ["well i met ana at nasa", { 0: comma, 1: capitalised, 3: capitalised, 5: capitals }, "Well, I met Ana at NASA."],
  ["نعم هل وصل", { 0: comma, 2: question }, "نعم، هل وصل؟"],
  ["وصل القطار", { 1: runsOn }, "وصل القطار،"],
  ["the train came", { 2: runsOn }, "The train came."],
  ["این یک کتاب است", { 3: runsOn }, "این یک کتاب است."],
  ["茶水 好吗", { 0: enumeration, 1: comma, 3: question }, "茶、水，好吗？"],
  ["我们用 Python", {}, "我们用 Python。"],
  ["はい行きます", { 1: comma }, "はい、行きます。"],
  ["یہ اچھا ہے", {}, "یہ اچھا ہے۔"],
  ["यह अच्छा है", {}, "यह अच्छा है।"],
  ["τι ώρα είναι", { 2: question }, "Τι ώρα είναι;"],
  ["dónde está el tren", { 3: question }, "¿Dónde está el tren?"],
  ["onde está o comboio", { 3: question }, "Onde está o comboio?"],
  ["ฝนตก", {}, "ฝนตก"],
])("%s gets its script's own marks", (text, choices, expected) => {
  expect(write(text, choices)).toBe(expected);
});

test.each([
  ["don't pay 3.5% now", { 0: comma, 4: comma, 6: comma, 7: comma }, "Don't pay 3.5%, now."],
  ["yes, he said “go!”", { 0: comma, 1: comma }, "Yes, he said “go!”"],
  ["iPhone straße", { 1: capitals }, "iPhone straße."],
  ["It is us.", { 2: capitals }, "It is us."],
  ["it opened.[2]", {}, "It opened.[2]"],
])("what %s has already stays", (text, choices, expected) => {
  expect(write(text, choices)).toBe(expected);
});

test("a short question takes its language from the sentences before it", () => {
  const writer = new PunctuationWriter();
  write("hoy hay muy poca gente", {}, writer);
  expect(write("vamos", { 0: question }, writer)).toBe("¿Vamos?");
});

test("whatever is chosen, only marks are added and only case changes", () => {
  fc.assert(
    fc.property(anyText(), fc.array(fc.nat(63), { minLength: 1 }), (given, some) => {
      const text = given.trim();
      const choices = Array.from(text, (_, t) => some[t % some.length]);
      const bare = (own) => own.toLowerCase().replace(/[\s\p{P}]/gu, "");
      const written = write(text, choices);
      expect(bare(written)).toBe(bare(text));
      let at = 0;
      for (const mark of text.match(/\p{P}/gu) ?? []) {
        at = written.indexOf(mark, at) + 1;
        expect(at).toBeGreaterThan(0);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
