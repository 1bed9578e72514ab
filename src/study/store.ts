/** A study's folder. Everything in it is named by a hash of what it was made from, so nothing stale is ever used. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Document } from "../document/document.ts";
import { InputError } from "../errors.ts";
import { formatDocuments } from "../formats/documents.ts";
import { writeOutput } from "../formats/io/files.ts";

export const STUDY_FORMAT = 1;

export function hashOf(...parts: unknown[]): string {
  const hash = createHash("sha256").update(String(STUDY_FORMAT));
  for (const part of parts) hash.update(JSON.stringify(part ?? null));
  return hash.digest("hex").slice(0, 20);
}

const fingerprints = new WeakMap<Document[], string>();

/** A hash of the text, sentences, paragraphs and trees. */
export function fingerprint(documents: Document[]): string {
  const own = ({ text, sentences }: Document): string =>
    hashOf(
      text,
      sentences.map(({ end, newParagraph, words }) => [
        end,
        newParagraph,
        words.map((w) => [w.form, w.head, w.deprel]),
      ]),
    );
  if (!fingerprints.has(documents)) fingerprints.set(documents, hashOf(documents.map(own)));
  return fingerprints.get(documents) as string;
}

export class Store {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = resolve(folder);
  }

  /** Refuses a folder in which someone else's results.json or report.html would be replaced. */
  async claim(): Promise<void> {
    const names = existsSync(this.folder) ? await readdir(this.folder) : [];
    const taken = ["results.json", "report.html"].find((name) => names.includes(name));
    if (taken && !existsSync(this.path("runs"))) {
      throw new InputError(`it has a ${taken} that is not a study's; name another folder`, { file: this.folder });
    }
    await mkdir(this.path("runs"), { recursive: true });
  }

  path(...names: string[]): string {
    return join(this.folder, "cache", ...names);
  }

  /** What was kept under a key. A damaged entry counts as none. */
  async find<Value>(key: string): Promise<Value | undefined> {
    try {
      return JSON.parse(await readFile(this.path("runs", `${key}.json`), "utf8")).value;
    } catch {
      return undefined;
    }
  }

  async keep<Value>(key: string, make: () => Promise<Value>): Promise<Value> {
    const found = await this.find<Value>(key);
    if (found !== undefined) return found;
    const value = await make();
    await writeOutput(this.path("runs", `${key}.json`), [JSON.stringify({ format: STUDY_FORMAT, value })]);
    return value;
  }

  /** The documents as a file that the trainer reads: with their trees, or as sentences alone. */
  async file(documents: Document[], withTrees: boolean): Promise<string> {
    const format = !withTrees ? "jsonl" : documents.some(({ clitics }) => clitics) ? "conllx" : "conllu";
    const path = this.path("data", `${fingerprint(documents)}.${format}`);
    if (existsSync(path)) return path;
    // The old comments would speak of the documents and paragraphs before they were joined.
    const plain = documents.map(({ text, sentences, clitics }, d) => ({
      id: String(d + 1),
      text,
      clitics,
      sentences: sentences.map((sentence) => ({ ...sentence, comments: [] })),
    }));
    await mkdir(dirname(path), { recursive: true });
    await writeOutput(path, formatDocuments(plain, format));
    return path;
  }
}
