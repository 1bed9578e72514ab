/** What an adapter is fitted to: the first of a user's documents, or those that an earlier adapter holds. */
import { buffer } from "node:stream/consumers";
import { InputError } from "../errors.ts";
import { type Documents, type ReadOptions, readSegmented } from "../formats/documents.ts";
import { identityOf, readBytes, readText } from "../formats/io/files.ts";
import { formatOfPath } from "../formats/names.ts";
import { type Adapter, type AdapterExample, readAdapter } from "../model/adapter/file.ts";
import { BUNDLED_NAMES } from "../model/folder/locate.ts";
import { ProseStream } from "../prose/stream.ts";
import { type Block, Blocks, blockSizes } from "../runtime/blocks.ts";

/** More examples than this are left unread, so that fitting stays under a minute. */
const MOST_TOKENS = 12_000;

export type ExampleSource = Documents | Adapter;
/** A block of the examples, with the offsets at which their sentences end. */
export type ExampleBlock = { block: Block; ends: Set<number> };

export const isAdapter = (source: ExampleSource): source is Adapter => "dense" in source;

/** The gaps that count are those inside a paragraph. */
export const gapCount = ({ excerpt: { from, to, closes } }: Block): number => to - from - Number(closes);

async function* examplesIn(source: ExampleSource): AsyncGenerator<AdapterExample> {
  if (!isAdapter(source)) {
    for await (const { text, sentences } of source) yield { text, ends: sentences.map(({ end }) => end) };
  } else if (source.examples) yield* source.examples;
  else throw new InputError("an adapter of format 1 does not hold its examples: give the file that it was made from");
}

/** The first examples, as blocks for the model to read, and as an adapter keeps them. */
export async function takeExamples(
  source: ExampleSource,
): Promise<{ examples: AdapterExample[]; blocks: ExampleBlock[]; truncated: boolean }> {
  const examples: AdapterExample[] = [];
  const blocks: ExampleBlock[] = [];
  let gaps = 0;
  for await (const { text, ends } of examplesIn(source)) {
    const endSet = new Set(ends);
    let read = 0;
    for await (const block of new Blocks(new ProseStream([text]), blockSizes({ newlines: "auto", full: false }))) {
      if (gaps >= MOST_TOKENS) {
        if (read > 0) examples.push({ text: text.slice(0, read), ends: ends.filter((end) => end <= read) });
        return { examples, blocks, truncated: true };
      }
      blocks.push({ block, ends: endSet });
      gaps += gapCount(block);
      read += block.ownText.length;
    }
    examples.push({ text, ends });
  }
  return { examples, blocks, truncated: false };
}

/** The bundled model that an adapter was made for. It does not know where any other is kept. */
export function bundledModelOf({ model }: Adapter): string {
  if (model === "default" || BUNDLED_NAMES.includes(model)) return model;
  throw new InputError(`this adapter was made for ${model}, which is not bundled: name the model to adapt`);
}

/** As we write one, or with its keys sorted. */
const ADAPTER_OPENING = /^\s*\{\s*("format"\s*:\s*\d|"cues"\s*:\s*\{)/;

/** A file of sentences, which without a known extension has one a line, or an adapter's file. */
export async function readExamples(path: string, options: ReadOptions): Promise<ExampleSource> {
  // A pipe cannot be read twice.
  if (options.from === undefined && path !== "-" && identityOf(path) !== undefined) {
    for await (const start of readText(path, options)) {
      if (ADAPTER_OPENING.test(start)) return readAdapter(await buffer(readBytes(path)), path);
      break;
    }
  }
  return readSegmented([path], { ...options, from: options.from ?? (formatOfPath(path) ? undefined : "lines") });
}
