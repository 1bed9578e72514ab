/** Model folders behind URLs, for browsers. */
import { InputError } from "../../errors.ts";
import type { Folder } from "./folder.ts";

/** Bundlers copy a file only if its path is spelt out like this, and a pattern would bring in the other models too. */
const SMALL: Record<string, URL> = {
  "model.json": new URL("../../../parser-models/small/model.json", import.meta.url),
  "tokenizer.json": new URL("../../../parser-models/small/tokenizer.json", import.meta.url),
  "embeddings.bin": new URL("../../../parser-models/small/embeddings.bin", import.meta.url),
  "encoder.onnx": new URL("../../../parser-models/small/encoder.onnx", import.meta.url),
  "splitter.onnx": new URL("../../../parser-models/small/splitter.onnx", import.meta.url),
  "parser.onnx": new URL("../../../parser-models/small/parser.onnx", import.meta.url),
  "labeler.onnx": new URL("../../../parser-models/small/labeler.onnx", import.meta.url),
  "punctuator.onnx": new URL("../../../parser-models/small/punctuator.onnx", import.meta.url),
  "tagger.onnx": new URL("../../../parser-models/small/tagger.onnx", import.meta.url),
  "lexicon.json": new URL("../../../parser-models/small/lexicon.json", import.meta.url),
  "adapter-maps.bin": new URL("../../../parser-models/small/adapter-maps.bin", import.meta.url),
};

export async function download(file: string): Promise<Uint8Array> {
  const response = await fetch(file).catch((error: Error) => {
    throw new InputError(`it could not be fetched: ${error.message}`, { file });
  });
  if (!response.ok) throw new InputError(`it could not be fetched: status ${response.status}`, { file });
  // The server of a single-page app answers every unknown path with its page.
  if (response.headers.get("content-type")?.startsWith("text/html"))
    throw new InputError("it could not be fetched: the server sent a web page instead", { file });
  return new Uint8Array(await response.arrayBuffer());
}

/** `location` is `small`, or a folder's URL, which may be relative to the page. */
export function urlFolder(location: string): Folder {
  if (["medium", "base", "default"].includes(location))
    throw new InputError(`only small is bundled for browsers: serve the folder of base yourself, and give its URL`);
  const locate = (file: string): string =>
    location === "small" ? SMALL[file].href : `${location.replace(/\/$/, "")}/${file}`;
  return { locate, read: (file) => download(locate(file)) };
}
