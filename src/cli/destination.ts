/** Refuses, before any work is done, an output that would destroy an input or that belies its file's name. */

import { InputError } from "../errors.ts";
import { identityOf } from "../formats/io/files.ts";
import { formatOfPath } from "../formats/names.ts";

/** The flags that name a file to read, beside a command's arguments. */
const READ_FLAGS = ["adapter", "manifest", "predictions", "tokenizer"];

interface Written {
  /** Whether the output holds all that its input did, and so may replace it. */
  keepsInput?: boolean;
  /** Whether it is CSV or TSV, whose cells are guarded against being run as formulas. */
  isTable?: boolean;
}

/** Files are compared by identity, so links and redirected standard streams count too. */
export function checkDestination(inputs: string[], flags: { output?: string }, written: Written = {}): void {
  const { output = "-" } = flags;
  if (formatOfPath(output) === "csv" && !written.isTable)
    throw new InputError("this output is not a table: give the file another extension", { file: output });

  const target = identityOf(output === "-" ? 1 : output);
  const isTarget = (path: unknown): boolean =>
    target !== undefined && typeof path === "string" && identityOf(path === "-" ? 0 : path) === target;
  const others = Object.entries(flags).flatMap(([name, path]) => (READ_FLAGS.includes(name) ? [path] : []));
  const mayReplace = written.keepsInput && inputs.length === 1 && target !== identityOf(1);
  const file = [...(mayReplace ? [] : inputs), ...others].find(isTarget);
  if (file === undefined) return;
  const reason = "this input is also the output, which would not hold all that it does: write to another file";
  throw new InputError(reason, { file: file === "-" ? "standard input" : file });
}
