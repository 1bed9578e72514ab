import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../src/random.ts";
import { LETTER_CASES, MARK_CLASSES } from "../../../src/text/punctuation.ts";
import { Gap } from "../../../src/text/tokens.ts";
import { isMark, markText } from "../../../src/training/data/marked.ts";
import { withAdditions } from "../../../src/training/noise/additions.ts";
import { encipher } from "../../../src/training/noise/ciphers.ts";
import { LANGUAGES } from "../../../src/training/noise/languages.ts";
import { wrapped } from "../../../src/training/noise/lines.ts";
import { unpunctuated, without, withSloppyPunctuation } from "../../../src/training/noise/punctuation.ts";
import { respell } from "../../../src/training/noise/spelling.ts";

function marked(sentences, joiner = Gap.space) {
  const tokens = sentences.flatMap((sentence) => {
    const own = markText(sentence);
    Object.assign(own.at(-1), { boundary: 1, gap: joiner });
    return own;
  });
  return tokens.map((token, t) => ({ ...token, origins: [t] }));
}

const written = (tokens) =>
  tokens.map(({ form, gap, boundary }) => form + (boundary === 1 ? "‖" : "") + (gap ? " " : "")).join("");
const sentencesOf = (tokens) => written(tokens).split("‖").slice(0, -1);
const ENGLISH = [
  "The ferry left Dover at noon.",
  "Nobody on deck saw the storm coming.",
  "Why did the NATO ship turn?",
];
const forSeeds = (check) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => check(new Random(seed))),
    { seed: 1, numRuns: 400 },
  );

test("dropped marks leave no trace, and hand on their boundaries", () => {
  const english = marked(["I don't owe the U.S. 3.50, do I?", "A well-known trick."]);
  expect(written(without(english, isMark))).toBe("I dont owe the US 350 do I‖ A well known trick‖ ");
  expect(written(without(marked(["天黑了，回家吧。", "“好！”"], Gap.none), isMark))).toBe("天黑了回家吧‖好‖");
});

test("a token learns the strongest mark that was dropped after it", () => {
  const tokens = without(marked(['He asked, "why?!"', "梨、桃。"]), isMark);
  const expected = ["none", "comma", "question", "enumeration", "stop"];
  expect(tokens.map(({ mark }) => MARK_CLASSES[mark])).toEqual(expected);
});

test("text that never had marks teaches nothing about them", () => {
  const tokens = unpunctuated(marked(["قفا نبك من ذكرى", "حبيب ومنزل"]), Gap.space, new Random(1));
  expect(new Set(tokens.map(({ mark }) => mark))).toEqual(new Set([-1]));
});

test("a word in lower case learns its own case, unless it opens a sentence", () => {
  const tokens = marked(["Then Anna joined NATO"]);
  // The first choice of `respell` is whether to drop the case.
  const choices = [true];
  respell(tokens, true, { chance: () => choices.shift() ?? false });
  expect(written(tokens)).toBe("then anna joined nato‖ ");
  expect(tokens.map(({ letterCase }) => LETTER_CASES[letterCase])).toEqual([
    undefined,
    "capitalised",
    "lower",
    "capitals",
  ]);
});

test("no noise adds, loses or moves a boundary", () => {
  forSeeds((random) => {
    const language = random.pick([undefined, ...Object.keys(LANGUAGES)]);
    let tokens = withSloppyPunctuation(withAdditions(marked(ENGLISH), language, random), random);
    if (random.chance(0.3)) tokens = unpunctuated(tokens, Gap.space, random);
    const sentences = sentencesOf(wrapped(tokens, random)).map((text) => text.replace(/[\s-]/g, ""));
    expect(sentences).toHaveLength(3);
    const words = [/ferry.*noon/, /deck.*coming/, /did.*turn/];
    for (const [s, sentence] of sentences.entries()) expect(sentence).toMatch(words[s]);
    expect(sentences.join("")).not.toMatch(/[{}|\0]|undefined/);
  });
});

test("noise makes quotations whose speaker is named after them", () => {
  const texts = Array.from({ length: 300 }, (_, seed) =>
    written(withAdditions(marked(ENGLISH), "en", new Random(seed))),
  );
  expect(texts.filter((text) => /[!?]["”] [A-Z]\w+ [^‖]*\.‖/.test(text)).length).toBeGreaterThan(3);
});

test("a cipher keeps each word's length and each boundary", () => {
  forSeeds((random) => {
    const [plain, secret] = [marked(ENGLISH), marked(ENGLISH)];
    encipher(secret, random);
    const outline = (tokens) => tokens.map(({ form, boundary }) => [form.length, boundary]);
    expect(outline(secret)).toEqual(outline(plain));
    expect(written(secret)).not.toContain("Nobody on deck");
  });
});
