/** Transcripts as files. */
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { constants, gunzipSync } from "node:zlib";
import { InputError } from "../../errors.ts";
import { decode } from "../io/decoding.ts";
import { fileName, readBytes, type TextOptions } from "../io/files.ts";

/** In bytes. Whisper's JSON opens with the whole text, and this holds ten hours of it in any script. */
const OPENING = 4_000_000;
const LARGEST_FILE = 200_000_000;

/** The start of a file with its ASCII legible, whatever its encoding. Reading it will report any fault. */
function openingOf(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return "";
    const bytes = Buffer.alloc(Math.min(stats.size, OPENING));
    const descriptor = openSync(path, "r");
    readSync(descriptor, bytes);
    closeSync(descriptor);
    const partly = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LARGEST_FILE };
    return (bytes[0] === 0x1f ? gunzipSync(bytes, partly) : bytes).toString("latin1").replaceAll("\0", "");
  } catch {
    return "";
  }
}

const SECOND_RECORD = /\}[ \t]*[\r\n]\s*\{/;
const RECOGNISED = [
  /(?:"segments"\s*:|^[^[{]{0,9})\s*\[\s*\{[^\]]{0,5000}?"(?:start|words)"\s*:/,
  /"segments"\s*:\s*\[\s*\]\s*,\s*"(?:language|word_segments)"/,
  /"transcription"\s*:\s*\[\s*[{\]]/,
  /"timestamp"\s*:\s*\[\s*\d/,
  /"words"\s*:\s*\[\s*\{[^\]}]{0,200}"word"\s*:/,
];

/** Whether a .json file is a recogniser's. JSON Lines goes by that extension too. */
export function isRecognised(path: string): boolean {
  if (!/\.json(\.gz)?$/i.test(path)) return false;
  const opening = openingOf(path);
  return !SECOND_RECORD.test(opening) && RECOGNISED.some((pattern) => pattern.test(opening));
}

export async function readTranscriptFile(path: string, { encoding }: TextOptions): Promise<string> {
  const file = fileName(path);
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of readBytes(path)) {
    size += part.length;
    if (size > LARGEST_FILE) throw new InputError(`a transcript is limited to ${LARGEST_FILE} bytes`, { file });
    parts.push(part);
  }
  const bytes = Buffer.concat(parts);
  // whisper.cpp lists tokens that hold part of a character's bytes, so its files are not always valid UTF-8.
  if (bytes.subarray(0, 100).includes('"systeminfo"')) return bytes.toString();
  let text = "";
  for await (const chunk of decode(Readable.from(parts), encoding, file)) text += chunk;
  return text;
}
