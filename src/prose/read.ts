/** From a source to its prose, by the reader for its markup. */
import type { Markup } from "../options.ts";
import { Prose } from "./prose.ts";
import { ProseStream } from "./stream.ts";

type Chunks = AsyncIterable<string> | Iterable<string>;

export function readProse(source: Chunks | Prose, _options: { markup: Markup }): ProseStream {
  return new ProseStream(typeof source === "string" || source instanceof Prose ? [source] : source);
}
