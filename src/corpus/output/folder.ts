/** Decides which files of an output folder are done, which may be replaced, and which are not ours to touch. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError } from "../../errors.ts";
import { asFileError, writeOutput } from "../../formats/io/files.ts";
import { hashOfContents } from "../../formats/io/hash.ts";
import type { OutputNames } from "../paths.ts";
import { Journal } from "./journal.ts";

/** Where an output goes if it is replaced and the journal cannot tell whether it was edited. */
const REPLACED_FOLDER = ".fasila-replaced";

const HASH_LENGTH = 16;

const hashOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, HASH_LENGTH);
const hashOfFile = async (path: string): Promise<string> => (await hashOfContents(path)).slice(0, HASH_LENGTH);

export class OutputFolder {
  private readonly path: string;
  private readonly realPath: string;
  /** A hash of all that a result depends on, beside its input. */
  private readonly settings: string;
  private readonly warn: (message: string) => void;
  private readonly journal: Journal;
  /** The input that has each name in this run. */
  private readonly taken = new Map<string, string>();

  constructor(path: string, dependencies: unknown[], warn: (message: string) => void) {
    mkdirSync(path, { recursive: true });
    this.path = path;
    this.realPath = realpathSync(path);
    const { version } = createRequire(import.meta.url)("../../../package.json");
    this.settings = hashOf([version, ...dependencies]);
    this.warn = warn;
    this.journal = new Journal(path);
    this.removeDrafts();
  }

  /** Removes what a run that was killed outright had half written. */
  private removeDrafts(): void {
    const unfinished = [...this.journal.entries].flatMap(([name, { stamp }]) =>
      stamp ? [] : dirname(join(this.path, name)),
    );
    for (const place of new Set(unfinished)) {
      for (const name of existsSync(place) ? readdirSync(place) : [])
        if (/^\.fasila-[\da-f-]{36}\.tmp$/.test(name)) rmSync(join(place, name));
    }
  }

  /** Keeps a file that a format 1 journal lists, which says neither what it came from nor whether it was edited since. */
  private moveAside(name: string): void {
    const place = join(this.path, REPLACED_FOLDER, name);
    mkdirSync(dirname(place), { recursive: true });
    renameSync(join(this.path, name), place);
    this.warn(`${join(this.path, name)} has changed: the one from an earlier version of fasila is now ${place}`);
  }

  /** Brings a file's output up to date, or says why it must be left alone. `contents` is read only if it is needed. */
  async update(
    file: string,
    names: OutputNames,
    contents: AsyncIterable<string | Uint8Array>,
  ): Promise<"written" | "kept"> {
    const found = await stat(file).catch((error) => Promise.reject(asFileError(error, file)));
    const stamp = hashOf([this.settings, resolve(file), found.size, found.mtimeMs]);
    // The path is relative, so that inputs and outputs can be moved together.
    const source = relative(this.realPath, join(realpathSync(dirname(file)), basename(file)));
    const isOwn = (name: string): boolean => {
      const entry = this.journal.entries.get(name);
      return entry?.source === source || entry?.stamp === stamp;
    };
    // A file keeps its output's name, whatever comes or goes beside it.
    const name = names.find(isOwn) ?? names[0];
    const output = join(this.path, name);
    const refusal = (state: string): InputError => new InputError(`${output} ${state}`, { file });
    if (this.taken.has(name)) throw refusal(`is also the output of ${this.taken.get(name)}`);
    this.taken.set(name, file);

    const exists = existsSync(output);
    const before = exists ? this.journal.entries.get(name) : { source };
    if (!before) throw refusal("exists, and is not from an earlier run: move it away first");
    if (before.stamp === stamp) return "kept";
    // A pipe can be read only once.
    const input = found.isFile() ? await hashOfFile(file) : undefined;
    const made = { source, settings: this.settings, input };
    const sameInput = input !== undefined && input === before.input;
    if (before.source !== undefined && before.source !== source) {
      const other = resolve(this.realPath, before.source);
      const moved = sameInput && !existsSync(other);
      if (!moved) throw refusal(`is the result for ${other}: choose another folder, or move it away first`);
    }
    if (before.stamp && sameInput && before.settings === this.settings) {
      this.journal.note(name, { ...before, source, stamp });
      return "kept";
    }
    const present = exists ? await hashOfFile(output) : undefined;
    if (present && before.source !== undefined && !before.written?.includes(present))
      throw refusal("has been edited since it was written: move it away first");

    mkdirSync(dirname(output), { recursive: true });
    this.journal.note(name, { ...before, stamp: undefined });
    let written = "";
    await writeOutput(output, contents, async (draft) => {
      written = await hashOfFile(draft);
      if (present && before.source === undefined && present !== written) this.moveAside(name);
      this.journal.note(name, { ...made, written: [written, ...(present ? [present] : [])] });
    });
    this.journal.note(name, { ...made, stamp, written: [written] });
    return "written";
  }
}
