import { expect, test } from "vitest";
import { wordLengths } from "../../src/document/multiwords.ts";

test.each([
  ["سيارتها", "سيارة ها", [5, 2]],
  ["وللطالب", "و ل الطالب", [1, 1, 5]],
  ["وبدايته", "و+ بداية +ه", [1, 5, 1]],
  ["didn't", "did n't", [3, 3]],
  ["du", "de le", undefined],
  ["zum", "zu dem", undefined],
])("%s is shared out among %s", (token, words, lengths) =>
  expect(wordLengths(token, words.split(" "))).toEqual(lengths),
);
