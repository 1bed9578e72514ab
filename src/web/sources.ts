/** What the page can read: its formats, and files. */
import { decode } from "../formats/io/decoding.ts";
import { formatOfPath } from "../formats/names.ts";
import type { Markup, TranscriptFormat } from "../options.ts";
import { markupOfFile } from "../prose/detect.ts";
import type { GivenText } from "./work/history.ts";

/** The values of the server's `markup` and `from` that the page offers. */
export const FORMATS: Record<Markup | TranscriptFormat, string> = {
  auto: "whatever it looks like",
  none: "plain text",
  markdown: "Markdown",
  html: "HTML",
  pdf: "text from a PDF",
  srt: "SRT subtitles",
  vtt: "WebVTT subtitles",
  whisper: "Whisper's JSON",
};

/** How each transcript opens. The server never guesses these, since its offsets would then count in another text. */
const TRANSCRIPTS: Record<TranscriptFormat, RegExp> = {
  vtt: /^\s*WEBVTT\b/,
  srt: /^\s*(\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *-->/,
  whisper:
    /^\s*\{\s*"(text|segments|systeminfo|transcription|task)"\s*:[\s\S]*"(segments|words|transcription|chunks)"\s*:\s*\[/,
};

/** What tells the server how to read a text. */
export function optionsFor({ text, format }: GivenText): object {
  const [from] =
    Object.entries(TRANSCRIPTS).find(([name, opening]) => (format === "auto" ? opening.test(text) : name === format)) ??
    [];
  return from ? { from } : { markup: format };
}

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
  const named = /\.json$/i.test(file.name) ? "whisper" : formatOfPath(file.name);
  return { text, format: named && named in TRANSCRIPTS ? named : markupOfFile(file.name) };
}
