import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { onTestFinished } from "vitest";
import { readConllu } from "../../src/formats/conll/conllu.ts";
import { type Documents, formatDocuments } from "../../src/formats/documents.ts";
import type { GroupOptions } from "../../src/formats/grouping.ts";
import { splitLines } from "../../src/formats/io/lines.ts";
import type { Format } from "../../src/formats/names.ts";

export const samplePath = (name: string): string =>
  fileURLToPath(new URL(`../fixtures/formats/${name}`, import.meta.url));
export const sample = (name: string): string => readFileSync(samplePath(name), "utf8");

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const fromConllu = (text: string, options?: GroupOptions) => collect(readConllu(splitLines([text]), options));
export const written = async (documents: Documents, format: Format = "conllu"): Promise<string> =>
  (await collect(formatDocuments(documents, format))).join("");

/** A path in a folder that goes when the test ends, and the file itself if `content` is given. */
export function scratch(name: string, content?: string | Uint8Array): string {
  const folder = mkdtempSync(join(tmpdir(), "fasila-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A CoNLL-U block from rows of `ID FORM HEAD DEPREL DEPS MISC`, of which any tail may be left out, and comments. */
export function block(...rows: string[]): string {
  const lines = rows.map((row) => {
    const [id, form, head = "_", deprel = "_", deps = "_", misc = "_"] = row.split(" ");
    return row[0] === "#" ? row : [id, form, "_", "_", "_", "_", head, deprel, deps, misc].join("\t");
  });
  return `${lines.join("\n")}\n\n`;
}

/** Heads of a random tree with one root: each node, in a shuffled order, hangs from an earlier one. */
export const trees = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 8 }).map((draws) => {
  const order = draws.map((_, i) => i).sort((a, b) => draws[a][0] - draws[b][0]);
  const heads = draws.map(() => 0);
  for (let i = 1; i < order.length; i++) heads[order[i]] = order[draws[i][1] % i] + 1;
  return heads;
});

const forms = fc.constantFrom("a", "bc", "قال", "中", ",", "!", "it's", "7", "#", "_");
const comments = fc.subarray(["# newdoc", "# newpar", "# sentence 1-2", "# 1-2 # x", "#", "# note = a\tb "]);

/** Valid CoNLL-U with multiword tokens, DEPS, and empty nodes at either end of a sentence. */
export const treebanks = fc
  .array(fc.tuple(trees, fc.array(forms, { minLength: 8, maxLength: 8 }), comments, fc.nat(15)), {
    minLength: 1,
    maxLength: 5,
  })
  .map((sentences) =>
    sentences
      .map(([heads, words, notes, extras]) => {
        const last = heads.length;
        const rows = heads.map((head, i) => {
          const deps = `${head}:dep${extras & 1 ? "|0.1:dep" : ""}${extras & 2 ? `|${last}.1:dep` : ""}`;
          return `${i + 1} ${words[i]} ${head} ${head ? "dep" : "root"} ${deps} ${extras & 8 && i > 1 ? "SpaceAfter=No" : "_"}`;
        });
        if (extras & 4 && last > 1) rows.unshift(`1-2 ${words[0]}${words[1]}`);
        if (extras & 1) rows.unshift("0.1 _ _ _ 1:dep");
        if (extras & 2) rows.push(`${last}.1 _ _ _ 0:root`);
        return block(...notes, ...rows);
      })
      .join(""),
  );
