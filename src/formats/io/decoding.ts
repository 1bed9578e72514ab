import { InputError } from "../../errors.ts";

type Bytes = AsyncIterable<Uint8Array>;

const BYTE_ORDER_MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };
/** Files that are often taken for text, and that no encoding will help. Office documents are ZIP archives. */
const CONTAINERS = { "a PDF": [0x25, 0x50, 0x44, 0x46], "an office document or a ZIP archive": [0x50, 0x4b, 3, 4] };
const HINT = "name its encoding with --encoding (windows-1256, gb18030, utf-16le, ...)";

/** Which signature a stream starts with, and the whole stream. Waits only while a signature is still possible. */
export async function sniff(source: Bytes, signatures: Record<string, number[]>): Promise<[string | undefined, Bytes]> {
  const iterator = source[Symbol.asyncIterator]();
  const seen: Uint8Array[] = [];
  const head: number[] = [];
  let candidates = Object.entries(signatures);
  while (candidates.some(([, signature]) => signature.length > head.length)) {
    const { done, value } = await iterator.next();
    if (done) break;
    seen.push(value);
    head.push(...value.subarray(0, 4));
    candidates = candidates.filter(([, signature]) => signature.every((byte, i) => (head[i] ?? byte) === byte));
  }
  async function* whole(): Bytes {
    try {
      yield* seen;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [candidates.find(([, signature]) => signature.length <= head.length)?.[0], whole()];
}

function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function strictDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`unknown encoding "${encoding}": try utf-8, utf-16le, windows-1256 or gb18030`);
  }
}

/** Turns bytes into text. A byte order mark overrules `encoding`, and bytes that are not text are refused. */
export async function* decode(source: Bytes, encoding = "utf-8", file?: string): AsyncGenerator<string> {
  const [kind, whole] = await sniff(source, CONTAINERS);
  const [marked, chunks] = await sniff(whole, BYTE_ORDER_MARKS);
  const decoder = strictDecoder(marked ?? encoding);
  let line = 1;
  let started = false;

  const refusal = (reason: string): InputError =>
    kind ? new InputError(`this is ${kind}: extract its text first`, { file }) : new InputError(reason, { file, line });

  function next(bytes?: Uint8Array): string {
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      // A later chunk may open with up to three bytes of the character before it.
      const lossy = new TextDecoder(decoder.encoding).decode(bytes, { stream: true });
      line += countNewlines(lossy.slice(0, Math.max(0, lossy.indexOf("\ufffd", started ? 3 : 0))));
      throw refusal(`this is not valid ${decoder.encoding.toUpperCase()}: ${HINT}`);
    }
    const nul = text.indexOf("\0");
    line += countNewlines(nul < 0 ? text : text.slice(0, nul));
    if (nul >= 0) throw refusal(`found a NUL byte: if this is text and not binary data, ${HINT}`);
    started = true;
    return text;
  }

  for await (const bytes of chunks) {
    const text = next(bytes);
    if (text !== "") yield text;
  }
  const rest = next();
  if (rest !== "") yield rest;
}
