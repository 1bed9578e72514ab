/** Refuses, before any work is done, an output that would destroy an input or that belies its file's name. */
import { InputError } from "../../errors.ts";
import { fileName, identityOf } from "../../formats/io/files.ts";
import { formatOfPath } from "../../formats/names.ts";

interface OutputTraits {
  /** Whether the output holds all that its input did, and so may replace it. */
  keepsInput?: boolean;
  /** Whether it is CSV or TSV, whose cells are guarded against being run as formulas. */
  isTable?: boolean;
  /** Files that are read beside the inputs, and may never be replaced. */
  alsoReads?: (string | undefined)[];
}

/** Files are compared by identity, so links and redirected standard streams count too. */
export function checkOverwrite(paths: (string | undefined)[], output = "-"): void {
  const target = identityOf(output === "-" ? 1 : output);
  const path = target && paths.find((own) => own !== undefined && identityOf(own === "-" ? 0 : own) === target);
  if (!path) return;
  const reason = "this input is also the output, which would not hold all that it does: write to another file";
  throw new InputError(reason, { file: fileName(path) });
}

export function checkDestination(inputs: string[], output = "-", traits: OutputTraits = {}): void {
  const { keepsInput, isTable, alsoReads = [] } = traits;
  if (formatOfPath(output) === "csv" && !isTable)
    throw new InputError("this output is not a table: give the file another extension", { file: output });
  // A named file is replaced once the new one is whole, but standard output is written while the input is still read.
  const mayReplace = keepsInput && inputs.length === 1 && output !== "-" && identityOf(output) !== identityOf(1);
  checkOverwrite([...(mayReplace ? [] : inputs), ...alsoReads], output);
}
