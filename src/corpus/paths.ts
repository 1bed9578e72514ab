/** Finds the files that the arguments stand for, and names their outputs in a folder. */
import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../errors.ts";

const EXTENSIONS: Record<string, string | undefined> = {
  text: "txt",
  lines: "txt",
  araseg: "jsonl",
  chat: "jsonl",
  chapters: "txt",
  barec: "csv",
  predictions: "csv",
};

function isFolder(path: string): boolean {
  try {
    return path !== "-" && statSync(path).isDirectory();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

/** Whether `-o` names a folder: one that exists, ends in a slash, or has no extension and takes many files. */
function isOutputFolder(output: string, inputs: string[]): boolean {
  if (output === "-") return false;
  if (isFolder(output) || output.endsWith("/") || output.endsWith(sep)) return true;
  const isNew = statSync(output, { throwIfNoEntry: false }) === undefined;
  return isNew && extname(output) === "" && (inputs.length > 1 || inputs.some(isFolder));
}

/** The files among the arguments and under their folders, but for hidden ones and those in the output folder. */
function listFiles(inputs: string[], output?: string): string[] {
  const outputFolder = output && isFolder(output) && realpathSync(output);
  return inputs.flatMap((input) => {
    if (!isFolder(input)) return input;
    if (realpathSync(input) === outputFolder)
      throw new InputError("the output folder is also an input", { file: input });
    const files: string[] = [];
    const folders = [{ folder: input, above: [] as string[] }];
    for (const { folder, above } of folders) {
      const real = realpathSync(folder);
      // A link back to a folder that we are inside would never end.
      if (real === outputFolder || above.some((place) => join(place, sep).startsWith(join(real, sep)))) continue;
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (entry.name.startsWith(".")) continue;
        if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path)))
          folders.push({ folder: path, above: [...above, real] });
        else if (entry.isFile() || entry.isSymbolicLink()) files.push(path);
      }
    }
    if (files.length === 0) throw new InputError("the folder has no files", { file: input });
    return files.sort();
  });
}

/** What a run reads and writes. With neither output, results go to standard output. */
export interface FileSet {
  /** As they were given: files, folders, or "-" for standard input. */
  inputs: string[];
  /** The files that they stand for. */
  paths: string[];
  outputFile?: string;
  outputFolder?: string;
}

export function findFiles(inputs: string[], output?: string): FileSet {
  if (!Array.isArray(inputs) || inputs.length === 0) throw new InputError("expected a list of files or folders");
  const toFolder = output !== undefined && isOutputFolder(output, inputs);
  return { inputs, paths: listFiles(inputs, output), [toFolder ? "outputFolder" : "outputFile"]: output };
}

/** The name that an output should get, and then the one that an earlier run may have given it. */
export type OutputNames = [string, string];

/**
 * Each file's output, as a path within the output folder: its own below the inputs' common folder, with the format's
 * extension. Files that differ only in their extension keep it too.
 */
export function outputNames({ inputs, paths }: FileSet, formatOf: (path: string) => string): Map<string, OutputNames> {
  if (inputs.includes("-")) throw new InputError("standard input cannot go to an output folder: name a file");
  const folders = inputs.map((input) => resolve(isFolder(input) ? input : dirname(input)));
  let root = folders[0];
  for (const folder of folders) while (relative(root, folder).split(sep)[0] === "..") root = dirname(root);

  const nameOf = (file: string, keepsExtension: boolean): string => {
    const to = formatOf(file);
    const [, path, packed] = /^(.*?)(\.gz|)$/is.exec(relative(root, file)) as RegExpExecArray;
    return `${keepsExtension ? path : path.slice(0, path.length - extname(path).length)}.${EXTENSIONS[to] ?? to}${packed}`;
  };
  const distinct = [...new Map(paths.map((file) => [resolve(file), file])).values()];
  const uses = new Map<string, number>();
  for (const file of distinct) uses.set(nameOf(file, false), (uses.get(nameOf(file, false)) ?? 0) + 1);
  return new Map(
    distinct.map((file) => {
      const keepsExtension = uses.get(nameOf(file, false)) !== 1;
      return [file, [nameOf(file, keepsExtension), nameOf(file, !keepsExtension)]];
    }),
  );
}
