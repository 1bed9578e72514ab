import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Unigram, type UnigramDefinition } from "../../src/text/unigram.ts";

const bundled = JSON.parse(readFileSync(new URL("../../parser-models/small/tokenizer.json", import.meta.url), "utf8"));

function checker(model: UnigramDefinition): (text: string) => void {
  const reference = new Tokenizer({ ...bundled, added_tokens: [], model: { type: "Unigram", ...model } }, {});
  const unigram = new Unigram(model);
  return (text) => {
    const names = reference.model?.encode([text]) as string[];
    const { ids, ends } = unigram.encode(text);
    expect(ends.map((end, p) => text.slice(ends[p - 1] ?? 0, end))).toEqual(names);
    expect(ids).toEqual(names.map((name) => reference.token_to_id(name) ?? model.unk_id));
  };
}

test("the bundled vocabulary gives the pieces of @huggingface/tokenizers", () => {
  const check = checker(bundled.model);
  const piece = fc.nat(bundled.model.vocab.length - 1).map((id) => bundled.model.vocab[id][0]);
  const other = fc.oneof(fc.string({ unit: "binary", maxLength: 2 }), fc.constantFrom("\ud83d", "\ude00"));
  const text = fc.array(fc.oneof(piece, piece, other), { maxLength: 8 }).map((parts) => parts.join(""));
  fc.assert(fc.property(text, check), { seed: 1, numRuns: 2000 });
});

test("ties, repeated pieces and missing letters are settled as @huggingface/tokenizers settles them", () => {
  const letters = (maxLength: number) => fc.string({ unit: fc.constantFrom("a", "b", "😀"), minLength: 1, maxLength });
  const vocab = fc.array(fc.tuple(letters(3), fc.constantFrom(-0.1, -0.2, -0.3, -0.7)), { maxLength: 20 });
  const agree = (pieces: [string, number][], text: string): void =>
    checker({ vocab: [["<unk>", 0], ...pieces], unk_id: 0 })(text);
  fc.assert(fc.property(vocab, letters(12), agree), { seed: 2, numRuns: 1000 });
});
