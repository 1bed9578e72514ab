import { randomUUID } from "node:crypto";
import { constants, createReadStream, createWriteStream, fstatSync, rmSync, statSync, writeFileSync } from "node:fs";
import { access, chmod, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { createGunzip, createGzip } from "node:zlib";
import { onExit } from "signal-exit";
import { InputError } from "../../errors.ts";
import { decode, sniff } from "./decoding.ts";
import { splitLines } from "./lines.ts";

type Output = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

export interface TextOptions {
  /** Any WHATWG label. The default is UTF-8, and a byte order mark overrules both. */
  encoding?: string;
}

/** Real text shrinks about tenfold. Past the first bytes, a file that grows more than this is a gzip bomb. */
const MAX_EXPANSION = 200;
const FREE_BYTES = 8_000_000;

/** How messages name a path. */
export const fileName = (path: string): string => (path === "-" ? "standard input" : path);

/** Turns a failure of the file system or of zlib into an InputError that names `file`. Other errors pass unchanged. */
export function asFileError(error: unknown, file: string): unknown {
  const { code, errno, syscall, message } = error as NodeJS.ErrnoException;
  if (typeof code === "string" && code.startsWith("Z_"))
    return new InputError(`damaged gzip data: ${message}`, { file });
  if (code === "EISDIR") return new InputError("this is a folder: name a file", { file });
  return syscall && errno ? new InputError(getSystemErrorMap().get(errno)?.[1] ?? message, { file }) : error;
}

async function* gunzip(source: AsyncIterable<Uint8Array>, file: string): AsyncGenerator<Uint8Array> {
  const inflater = createGunzip({ chunkSize: 1 << 16 });
  // A failure on either side destroys the inflater, and so reaches the loop below.
  pipeline(source, inflater).catch(() => {});
  let size = 0;
  for await (const bytes of inflater) {
    size += bytes.length;
    if (size > FREE_BYTES && size > MAX_EXPANSION * inflater.bytesWritten) {
      const reason = `gzip data expands more than the limit of ${MAX_EXPANSION} times; if you trust it, pipe it through gunzip`;
      throw new InputError(reason, { file });
    }
    yield bytes;
  }
}

/** The bytes of a file, or of standard input for "-", gunzipped if need be. */
export async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  const file = fileName(path);
  try {
    const [packed, bytes] = await sniff(path === "-" ? process.stdin : createReadStream(path), { gzip: [0x1f, 0x8b] });
    yield* packed ? gunzip(bytes, file) : bytes;
  } catch (error) {
    throw asFileError(error, file);
  }
}

/** The text of a file, or of standard input for "-", in chunks as they arrive. */
export function readText(path: string, { encoding }: TextOptions = {}): AsyncGenerator<string> {
  return decode(readBytes(path), encoding, fileName(path));
}

/** The lines of a file, or of standard input for "-", in batches as they arrive. */
export function readLines(path: string, options?: TextOptions): AsyncGenerator<string[]> {
  return splitLines(readText(path, options), fileName(path));
}

/** A regular file's device and inode, which all its links and descriptors share. Pipes and devices give undefined. */
export function identityOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** The open descriptor that a path stands for. Its file is not ours to replace: the shell may be appending to it. */
function descriptorOf(path: string): number | undefined {
  if (path === "-" || path === "/dev/stdout") return 1;
  const identity = identityOf(path);
  if (identity === undefined) return undefined;
  const number = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path)?.[1];
  return number ? Number(number) : [1, 2].find((descriptor) => identityOf(descriptor) === identity);
}

const isPacked = (path: string): boolean => /\.gz$/i.test(path);

async function writeDescriptor(descriptor: number, path: string, source: Output): Promise<void> {
  if (identityOf(descriptor) === undefined) {
    for await (const text of source) {
      if (!process.stdout.write(text)) await new Promise((resolve) => process.stdout.once("drain", resolve));
    }
    return;
  }
  // On a file, process.stdout would take a write that a full disk cut short for a whole one.
  const write = async (pieces: Output): Promise<void> => {
    for await (const piece of pieces) writeFileSync(descriptor, piece);
  };
  try {
    await (isPacked(path) ? pipeline(Readable.from(source), createGzip(), write) : write(source));
  } catch (error) {
    throw asFileError(error, path === "-" ? "standard output" : path);
  }
}

/**
 * Writes to standard output (no path, or "-") no faster than it is read, or to a file, gzipped if it ends in .gz.
 * A file is written as a draft, shown to `whenWhole`, and only then put in place, so it may be the source's own input.
 */
export async function writeOutput(
  given: string | undefined,
  source: Output,
  whenWhole?: (draft: string) => Promise<void>,
): Promise<void> {
  const path = given ?? "-";
  const descriptor = descriptorOf(path);
  if (descriptor !== undefined) return writeDescriptor(descriptor, path, source);

  const existing = await stat(path).catch(() => undefined);
  // A rename would get round a file's write protection.
  if (existing) await access(path, constants.W_OK).catch((error) => Promise.reject(asFileError(error, path)));
  const target = existing?.isFile() ? await realpath(path) : path;
  const draft = join(dirname(target), `.fasila-${randomUUID()}.tmp`);
  const forget = onExit(() => rmSync(draft, { force: true }));
  const special = existing !== undefined && !existing.isFile();
  const sink = createWriteStream(special ? path : draft, { mode: existing?.mode, flush: !special });
  const closed = new Promise<void>((resolve) => sink.once("close", resolve));
  try {
    await pipeline([Readable.from(source), ...(isPacked(path) ? [createGzip()] : []), sink]);
    if (special) return;
    if (existing) await chmod(draft, existing.mode);
    await whenWhole?.(draft);
    await rename(draft, target);
  } catch (error) {
    await closed;
    await rm(draft).catch(() => {});
    throw asFileError(error, path);
  } finally {
    forget();
  }
}
