/** From a source to its prose, by the reader for its markup. */
import { InputError } from "../errors.ts";
import type { Markup } from "../options.ts";
import { detectMarkup, OPENING } from "./detect.ts";
import { Prose, plainProse } from "./prose.ts";
import { type ProseOptions, type ProseReader, whole } from "./reader.ts";
import { ProseStream } from "./stream.ts";

type Chunks = AsyncIterable<string> | Iterable<string>;

/** Plain text loads none of these. */
const READERS: Record<"markdown" | "html" | "pdf", () => Promise<ProseReader>> = {
  markdown: async () => (await import("./readers/markdown.ts")).readMarkdown,
  html: async () => whole((await import("./readers/html.ts")).readHtml),
  pdf: async () => whole((await import("./readers/pdf.ts")).readPdf),
};

/** How many milliseconds `auto` waits for the rest of a stream's opening. Live text is not kept waiting. */
const PATIENCE = 250;

function describe(value: unknown): string {
  if (ArrayBuffer.isView(value)) return 'bytes: decode them first, as with toString() or stream.setEncoding("utf8")';
  if (Array.isArray(value)) return "an array: give each text a call of its own";
  return value === null ? "null" : typeof value;
}

async function* checked(source: Chunks): AsyncGenerator<string> {
  for await (const chunk of typeof source === "string" ? [source] : source) {
    if (typeof chunk !== "string") throw new InputError(`expected text, but got ${describe(chunk)}`);
    yield chunk;
  }
}

/** As much of a text's opening as comes in time, and all of the text. */
async function peek(chunks: AsyncGenerator<string>, patience: number): Promise<[string, AsyncIterable<string>]> {
  let opening = "";
  let next: Promise<IteratorResult<string>> | undefined = chunks.next();
  await next;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), patience);
  });
  // A source that fails does so after the text that it gave.
  while (next) {
    const step: IteratorResult<string> | undefined = await Promise.race([next, late]).catch(() => undefined);
    if (step === undefined || step.done) break;
    opening += step.value;
    next = opening.length < OPENING ? chunks.next() : undefined;
  }
  clearTimeout(timer);
  async function* all(): AsyncGenerator<string> {
    try {
      yield opening;
      const step = await next;
      if (step && !step.done) yield step.value;
      yield* chunks;
    } finally {
      chunks.return(undefined).catch(() => {});
    }
  }
  return [opening, all()];
}

async function* partsOf(source: Chunks, options: ProseOptions): AsyncGenerator<string | Prose> {
  const patience = (options.lookahead ?? options.idle) === undefined ? PATIENCE : 0;
  const [opening, chunks] = options.markup === "auto" ? await peek(checked(source), patience) : ["", checked(source)];
  const markup = options.markup === "auto" ? detectMarkup(opening) : options.markup;
  yield* markup === "none" ? chunks : (await READERS[markup]())(chunks, options);
}

export function readProse(source: Chunks | Prose, options: ProseOptions): ProseStream {
  if (source instanceof Prose) return new ProseStream([source]);
  // A whole text without markup, as most are, needs no timer and no reader.
  const [text] = Array.isArray(source) && source.length === 1 ? source : [];
  const isPlain = typeof text === "string" && options.markup === "auto" && detectMarkup(text) === "none";
  return new ProseStream(isPlain ? [text] : partsOf(source, options));
}

/** All the prose of a text, and the markup that it was read by. Prose that is given is taken to have none. */
export async function readWhole(
  source: string | Prose,
  options: ProseOptions,
): Promise<{ prose: Prose; markup: Markup }> {
  if (source instanceof Prose) return { prose: source, markup: "none" };
  const markup = options.markup === "auto" ? detectMarkup(source) : options.markup;
  const prose = markup === "none" ? plainProse(source) : await readProse([source], { ...options, markup }).whole();
  return { prose, markup };
}
