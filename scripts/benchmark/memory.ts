/**
 * The peak memory of `fasila segment` on streams of several sizes.
 *
 *     npx tsx scripts/benchmark/memory.ts CORPORA MODEL SHAPE:MEGABYTES...
 */
import { readDocuments } from "../../src/formats/documents.ts";
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { capped, type Run } from "./capped.ts";
import { recordsOf } from "./texts.ts";

const [corpora, model, ...cases] = process.argv.slice(2);

const SHAPES: Record<string, { lay(paragraph: string): string; args?: string[] } & Pick<Run, "stall">> = {
  prose: { lay: (paragraph) => `${paragraph}\n\n` },
  /** One unpunctuated line, to a reader that takes nothing for the first half minute. */
  line: { lay: (paragraph) => `${paragraph.replace(/[\p{P}\p{S}]/gu, " ")} `, stall: 30 },
  records: {
    lay: (paragraph) => recordsOf(paragraph).reduce((lines, text) => `${lines}${JSON.stringify({ text })}\n`, ""),
    args: ["--from", "jsonl", "--to", "jsonl"],
  },
};

async function* laidOut(lay: (paragraph: string) => string, bytes: number): AsyncGenerator<string> {
  const [file] = splitFiles(findSet("ar-hindawi-books", ["text"]), "train", corpora);
  for (let given = 0; ; ) {
    for await (const { text } of readDocuments(file)) {
      for (const paragraph of text.split("\n")) {
        const piece = lay(paragraph);
        yield piece;
        given += Buffer.byteLength(piece);
        if (given >= bytes) return;
      }
    }
  }
}

for (const [shape, size] of cases.map((given) => given.split(":"))) {
  const { lay, args = [], stall } = SHAPES[shape];
  const { status, messages, seconds, megabytes } = await capped({
    args: ["segment", ...args, ...(model === "default" ? [] : ["--model", model])],
    input: laidOut(lay, 1e6 * Number(size)),
    seconds: 60 + 500 * Number(size),
    stall,
  });
  if (status !== 0) throw new Error(messages.join("\n"));
  console.log(`${model}, ${shape}, ${size} MB: ${Math.round(megabytes)} MB at the peak, ${Math.round(seconds)} CPU s`);
}
