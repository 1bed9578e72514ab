/** What the page can read: its formats, and files. */
import { decode } from "../formats/io/decoding.ts";
import type { GivenText } from "./work/history.ts";

/** Each with the options that tell the server, and the extensions of its files. */
export const FORMATS: Record<string, { label: string; options: object; extensions?: string[] }> = {
  auto: { label: "whatever it looks like", options: {} },
  none: { label: "plain text", options: { markup: "none" } },
  markdown: { label: "Markdown", options: { markup: "markdown" }, extensions: ["md", "markdown", "mdx"] },
  html: { label: "HTML", options: { markup: "html" }, extensions: ["html", "htm", "xhtml"] },
  pdf: { label: "text from a PDF", options: { markup: "pdf" } },
};

/** `megabytes` is the server's limit on a request. */
export function checkSize(name: string, bytes: number, megabytes = Infinity): void {
  if (bytes > megabytes * 1e6)
    throw new Error(`${name} is larger than ${megabytes} MB, the server's limit; the fasila command reads any size`);
}

export async function readFile(file: File, megabytes?: number): Promise<GivenText> {
  // UTF-16 may take twice the bytes that are sent.
  checkSize(file.name, file.size / 2, megabytes);
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield new Uint8Array(await file.arrayBuffer());
  }
  let text = "";
  try {
    for await (const part of decode(bytes())) text += part;
  } catch {
    throw new Error(`${file.name} is not plain text in UTF-8 or UTF-16; save it so, or paste its text`);
  }
  checkSize(file.name, new Blob([text]).size, megabytes);
  const extension = /\.(\w+)$/.exec(file.name.toLowerCase())?.[1] ?? "";
  return { text, format: Object.keys(FORMATS).find((key) => FORMATS[key].extensions?.includes(extension)) ?? "auto" };
}
