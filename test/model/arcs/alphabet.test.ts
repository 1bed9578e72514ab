import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Alphabet, alphabetOf } from "../../../src/model/arcs/alphabet.ts";
import { cutIntoPieces } from "../../../src/model/network/sequence.ts";
import { PieceTokenizer } from "../../../src/text/pieces.ts";
import { tokenize } from "../../../src/text/tokens.ts";

const tokenizer = new PieceTokenizer(JSON.parse(readFileSync("parser-models/small/tokenizer.json", "utf8")));
const alphabet = new Alphabet(alphabetOf(Array(20).fill("The cafe 한국")));

function unreadable(text) {
  const { starts, ends, gaps } = tokenize(text);
  const forms = starts.map((start, t) => text.slice(start, ends[t]));
  return alphabet.unreadableGaps(cutIntoPieces(tokenizer, { forms, gaps, opens: true })).map((t) => forms[t]);
}

test("in punctuated foreign text, only the spaces after words are ruled out", () => {
  expect(unreadable("ერთი ორი\nსამი. ოთხი")).toEqual(["ერთი"]);
});

test("foreign text without full stops is left to the model", () => {
  expect(unreadable("ერთი ორი სამი")).toEqual([]);
});

test("capitals, accents, digits and new syllables of known letters are not foreign", () => {
  expect(unreadable("THE CAFÉ 42 하구 the.")).toEqual([]);
});
