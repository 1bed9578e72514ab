/** The text in written/, which a language model wrote and labelled: one sentence a line, and a blank line between passages. */
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Source } from "./sources.ts";
import type { Job } from "./stages.ts";

const FOLDER = fileURLToPath(new URL("written", import.meta.url));
/** One passage in this many is kept for development. */
const DEV_EVERY = 8;

/** Writes NAME.train.jsonl and NAME.dev.jsonl for each file. */
export async function splitWritten(): Promise<Job> {
  const texts = readdirSync(FOLDER)
    .filter((file) => file.endsWith(".txt"))
    .sort()
    .map((file) => [basename(file, ".txt"), readFileSync(join(FOLDER, file), "utf8")]);
  return {
    settings: texts,
    async run(out) {
      for (const [name, text] of texts) {
        const passages = text.trim().split(/\n\s*\n/);
        const records = passages.map((passage, id) => JSON.stringify({ id, paragraphs: [passage.split("\n")] }));
        for (const split of ["train", "dev"]) {
          const own = records.filter((_, id) => (id % DEV_EVERY === 3) === (split === "dev"));
          writeFileSync(join(out, `${name}.${split}.jsonl`), `${own.join("\n")}\n`);
        }
      }
    },
  };
}

/** Transcribed talk, and prose that is dense in misleading marks. Each file's weight is its size. */
export function writtenSources(folder: string): Record<"speech" | "marks", Source[]> {
  const named = (pattern: RegExp): Source[] =>
    readdirSync(folder)
      .sort()
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name))
      .map((file) => ({ file, weight: statSync(file).size, shuffled: true }));
  return { speech: named(/-(speech|talk)\.train/), marks: named(/-marks\.train/) };
}
