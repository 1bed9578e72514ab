import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { load, subtitles } from "../../../src/index.ts";
import { whisper } from "../../formats/transcripts/samples.ts";

const small = await load("small", { threads: 1 });
const CALL = "thank you for joining us today however i think that sales in europe will fall do you have any questions";
const restored = (sentences) => sentences.map(({ punctuated }) => punctuated).join(" ");

test.each(["small", undefined])("%s restores marks and capitals, and finds the same sentences", async (name) => {
  const model = name ? small : await load(undefined, { threads: 1 });
  const sentences = await model.segment(CALL, { punctuate: true });
  expect(restored(sentences)).toBe(
    "Thank you for joining us today. However, I think that sales in Europe will fall. Do you have any questions?",
  );
  expect(sentences.map(({ punctuated: _, ...sentence }) => sentence)).toEqual(await model.segment(CALL));
});

test("a token's marks depend on neither its block, nor the batch, nor the task", async () => {
  const text = `${CALL} `.repeat(20);
  const alone = await small.segment(text, { punctuate: true });
  const [batched, parsed] = await Promise.all([
    small.segment(text, { punctuate: true }),
    small.parse(text, { punctuate: true }),
    small.segment("and one more", { punctuate: true }),
  ]);
  expect(restored(batched)).toBe(restored(alone));
  expect(restored(parsed.sentences)).toBe(restored(alone));
  expect(restored(alone).match(/However, I think/g)).toHaveLength(20);
});

test("given lines and subtitles are punctuated too", async () => {
  const { sentences } = await small.parse("do you have any questions", { punctuate: true, presegmented: true });
  expect(restored(sentences)).toBe("Do you have any questions?");
  const file = await subtitles(whisper(CALL), { from: "whisper", punctuate: true, model: small });
  expect(file).toContain("00:00:00,000 --> 00:00:01,800\nThank you for joining us today.\n");
});

test("an Arabic paragraph ends in a final mark, and text that has its marks gains none", async () => {
  expect(restored(await small.segment("وصل القطار متأخرا", { punctuate: true }))).toBe("وصل القطار متأخرا.");
  const written = "The ferry left at dawn, and nobody waved. Did Ana see it? 我们回家了。";
  expect(restored(await small.segment(written, { punctuate: true }))).toBe(written);
});

test("a model that has no punctuator refuses", async () => {
  const folder = mkdtempSync(join(tmpdir(), "fasila-marks-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync("parser-models/small", folder, { recursive: true });
  const { punctuates: _, ...manifest } = JSON.parse(readFileSync(join(folder, "model.json"), "utf8"));
  writeFileSync(join(folder, "model.json"), JSON.stringify(manifest));
  const model = await load(folder, { threads: 1 });
  await expect(model.segment("a", { punctuate: true })).rejects.toThrow("has not learnt to punctuate");
});
