import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { satParagraphs } from "../../../src/topics/methods/sat.ts";
import { scratch } from "../../formats/samples.ts";

vi.stubEnv("FASILA_PYTHON", fileURLToPath(new URL("mock-sat.mjs", import.meta.url)));
const said = (...texts) => texts.map((text) => ({ text }));

test("each paragraph's end moves to the nearest gap between utterances, and one process serves every document", async () => {
  const starts = scratch("starts.txt", "");
  vi.stubEnv("STARTS", starts);
  const paragraphs = satParagraphs("sat-3l");
  expect(
    await paragraphs(said("🍞🍞🍞🍞🍞🍞🍞🍞 ends¶", "two\nlines", "a¶ long third one", "late in it¶.", "last")),
  ).toEqual([1, 2, 4]);
  expect(await paragraphs(said("no", "paragraph"))).toEqual([]);
  expect(readFileSync(starts, "utf8")).toBe("sat-3l\n");
});

test("weights that are out of reach are reported in Python's words", async () => {
  await expect(satParagraphs("missing")(said("a", "b"))).rejects.toThrow(/weights of missing could not be/);
});
