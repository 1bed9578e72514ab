import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../text/errors.ts";

const FORMAT = 1;
const entry = z.object({ format: z.int(), output: z.string(), stamp: z.string().optional() });

/** The file .fasila.jsonl in an output folder: which outputs are ours, and what each finished one was made from. */
export class Journal {
  /** An output that was begun and not finished has no stamp. */
  readonly stamps = new Map<string, string | undefined>();
  private readonly file: string;

  constructor(folder: string) {
    this.file = join(folder, ".fasila.jsonl");
    for (const line of existsSync(this.file) ? readFileSync(this.file, "utf8").split("\n") : []) {
      let read: z.output<typeof entry>;
      try {
        read = entry.parse(JSON.parse(line));
      } catch {
        // A line that a crash has cut short only costs its file being done again.
        continue;
      }
      if (read.format !== FORMAT)
        throw new InputError("its format is not one that this version of fasila reads", { file: this.file });
      this.stamps.set(read.output, read.stamp);
    }
  }

  note(output: string, stamp?: string): void {
    appendFileSync(this.file, `\n${JSON.stringify({ format: FORMAT, output, stamp })}`);
  }
}
