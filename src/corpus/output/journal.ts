import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../errors.ts";

/** Format 1 has only `output` and `stamp`. */
const FORMAT = 2;

const entry = z.object({
  /** The input's path from the output folder. */
  source: z.string().optional(),
  /** A hash of the settings and the input's path, size and time. An output that was begun and not finished has none. */
  stamp: z.string().optional(),
  /** Hashes of the settings, and of the input's bytes. */
  settings: z.string().optional(),
  input: z.string().optional(),
  /** Hashes of what we wrote: two while a new output takes the place of an old one. */
  written: z.array(z.string()).optional(),
});
export type JournalEntry = z.output<typeof entry>;
const line = entry.extend({ format: z.int(), output: z.string() });

/** The file .fasila.jsonl in an output folder: which outputs are ours, and what each was made from. */
export class Journal {
  /** The last entry for each output. */
  readonly entries = new Map<string, JournalEntry>();
  private readonly file: string;

  constructor(folder: string) {
    this.file = join(folder, ".fasila.jsonl");
    for (const text of existsSync(this.file) ? readFileSync(this.file, "utf8").split("\n") : []) {
      let read: z.output<typeof line>;
      try {
        read = line.parse(JSON.parse(text));
      } catch {
        // A line that a crash has cut short only costs its file being done again.
        continue;
      }
      const { format, output, ...known } = read;
      if (format > FORMAT)
        throw new InputError("its format is not one that this version of fasila reads", { file: this.file });
      this.entries.set(output, known);
    }
  }

  note(output: string, known: JournalEntry): void {
    appendFileSync(this.file, `\n${JSON.stringify({ format: FORMAT, output, ...known })}`);
    this.entries.set(output, known);
  }
}
