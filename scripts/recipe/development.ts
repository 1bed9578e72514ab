/** The development text on which thresholds, temperatures and the cascade are fitted, and each model's logits for it. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Condition } from "../../src/document/conditions.ts";
import type { Document } from "../../src/document/document.ts";
import { countBoundaries } from "../../src/eval/metrics/boundaries.ts";
import { scoresOf } from "../../src/eval/metrics/counts.ts";
import { loadGold } from "../../src/eval/runs.ts";
import { readDocuments } from "../../src/formats/documents.ts";
import { diskFolder } from "../../src/model/folder/disk.ts";
import { readManifest } from "../../src/model/folder/manifest.ts";
import { Network } from "../../src/model/network/network.ts";
import { cutIntoPieces, type Offsets, type Sequence, tokenizePassage } from "../../src/model/network/sequence.ts";
import { ProseStream } from "../../src/prose/stream.ts";
import { type Block, Blocks, blockSizes } from "../../src/runtime/blocks.ts";
import { samplePassages } from "./label.ts";
import { sourcesFor } from "./sources.ts";
import type { Context, Job } from "./stages.ts";

interface Described {
  name: string;
  files: string[];
  /** What its F1 counts for. Raw text has none, and only shows what a cascade costs. */
  weight: number;
  condition?: Condition;
  lowerCase?: boolean;
  /** Joins its sentences in runs of this many. */
  run?: number;
  /** About how many characters of it are read. */
  size?: number;
}

async function describeSets(context: Context): Promise<Described[]> {
  const { fileOf, data } = await sourcesFor(context);
  const written = await context.use("written");
  const dev = (name: string): string[] => [fileOf(name, "dev")];
  const own = (folder: string, names: string[]): string[] => names.map((name) => join(folder, `${name}.dev.jsonl`));
  const each = (languages: string, kind: string): string[] => languages.split(" ").map((code) => `${code}-${kind}`);
  const bare = { condition: "nopnx-np", lowerCase: true } as const;
  const sets: Described[] = [
    { name: "ar-barec", files: dev("ar-barec"), weight: 6 },
    { name: "ar-barec unpunctuated", files: dev("ar-barec"), weight: 2, ...bare },
    { name: "ar-books", files: own(data, ["ar-hindawi-open"]), weight: 0, size: 40_000 },
    { name: "ar-dialects", files: own(written, each("arz afb apc ary", "speech")), weight: 0.7, ...bare },
    { name: "en-ewt", files: dev("en-ewt"), weight: 3, run: 30 },
    { name: "en-speech", files: own(data, each("en-speech", "earnings22")), weight: 1, run: 30, size: 40_000, ...bare },
    { name: "zh-gsdsimp", files: dev("zh-gsdsimp"), weight: 0.7, run: 30, size: 14_000 },
    { name: "zh-gsdsimp unpunctuated", files: dev("zh-gsdsimp"), weight: 0.7, run: 30, size: 7000, ...bare },
    { name: "th-tud", files: dev("th-tud"), weight: 0.7, run: 30 },
    { name: "hy-bsut", files: dev("hy-bsut"), weight: 0.7, run: 30, size: 40_000 },
    { name: "marks", files: own(written, each("en de es pt ru tr cs ar el am ur ps ja zh", "marks")), weight: 1.5 },
  ];
  return sets.map((set) => ({ condition: "np", ...set, size: context.scaled(set.size ?? 1e6, 400) }));
}

async function documentsOf({ files, weight, condition, lowerCase, run, size = 0 }: Described): Promise<Document[]> {
  if (weight === 0) {
    const passages = await samplePassages([{ file: files[0] }], Math.ceil(size / 1500));
    return passages.map((text) => ({ text, sentences: [] }));
  }
  const all = (await Promise.all(files.map((file) => loadGold(readDocuments(file), { condition, run })))).flat();
  const step = Math.ceil(all.reduce((sum, { text }) => sum + text.length, 0) / size);
  // Only these letters keep their length, and so the offsets, in lower case.
  const lowered = (text: string): string => text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  return all.filter((_, d) => d % step === 0).map((each) => (lowerCase ? { ...each, text: lowered(each.text) } : each));
}

export interface DevBlock extends Block {
  sequence: Sequence & Offsets;
  /** Its document, by index in its set. */
  document: number;
  /** For each of its own tokens, whether a sentence ends with it. */
  labels: boolean[];
  /** By model, [tokens, 2], before any temperature. */
  logits: Record<string, Float32Array>;
}

export interface DevSet extends Pick<Described, "name" | "weight"> {
  documents: Document[];
  blocks: DevBlock[];
}

const openNetwork = async (folder: string): Promise<Network> =>
  Network.open(diskFolder(folder), { ...(await readManifest(diskFolder(folder))), temperature: 1 });

async function readSet(described: Described, { tokenizer }: Network): Promise<DevSet> {
  const documents = await documentsOf(described);
  const blocks: DevBlock[] = [];
  for (const [document, { text, sentences }] of documents.entries()) {
    const gold = new Set(sentences.map(({ end }) => end));
    for await (const block of new Blocks(new ProseStream([text]), blockSizes({ newlines: "auto", full: false }))) {
      const sequence = cutIntoPieces(tokenizer, tokenizePassage(block.excerpt));
      blocks.push({ ...block, sequence, document, labels: block.ends.map((end) => gold.has(end)), logits: {} });
    }
  }
  return { ...described, documents, blocks };
}

/** The stage MODEL-logits. */
export const storeLogits =
  (model: string) =>
  async (context: Context): Promise<Job> => {
    const [sets, folder] = [await describeSets(context), await context.use(model)];
    return {
      settings: sets,
      async run(out) {
        const network = await openNetwork(folder);
        const parts: Float32Array[] = [];
        for (const described of sets) {
          for (const { sequence } of (await readSet(described, network)).blocks)
            parts.push((await network.encode(sequence, false)).logits.slice());
        }
        writeFileSync(join(out, "logits.bin"), Buffer.concat(parts.map(({ buffer }) => new Uint8Array(buffer))));
      },
    };
  };

/** Builds the stages that it needs, and gives a function that reads the sets with these models' logits. */
export async function developmentSets(context: Context, models: string[]): Promise<() => Promise<DevSet[]>> {
  const [described, first] = [await describeSets(context), await context.use(models[0])];
  const stored = new Map<string, string>();
  for (const model of models) stored.set(model, join(await context.use(`${model}-logits`), "logits.bin"));
  return async () => {
    const network = await openNetwork(first);
    const sets = await Promise.all(described.map((set) => readSet(set, network)));
    for (const [model, file] of stored) {
      const all = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
      let at = 0;
      for (const { logits, sequence } of sets.flatMap(({ blocks }) => blocks)) {
        logits[model] = all.subarray(at, at + 2 * sequence.forms.length);
        at += logits[model].length;
      }
    }
    return sets;
  };
}

/** The tokens of a block's excerpt after which a model decides whether a sentence ends. */
export const openTokens = ({ excerpt: { from, to, closes } }: Block): number[] =>
  Array.from({ length: to - from - Number(closes) }, (_, t) => from + t);

/** F1 in percent, averaged over documents as `fasila eval` does. */
export function f1Of({ documents, blocks }: DevSet, logitsOf: (block: DevBlock) => Float32Array, cut: number): number {
  const ends = documents.map((): number[] => []);
  for (const block of blocks) {
    const { from, to, closes } = block.excerpt;
    const logits = logitsOf(block);
    for (let t = from; t < to; t++)
      if (logits[2 * t] > cut || (closes && t === to - 1)) ends[block.document].push(block.ends[t - from]);
  }
  const scores = documents.map((document, d) => scoresOf(countBoundaries(document, ends[d]).all).f1);
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}
