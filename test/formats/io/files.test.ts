import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decode } from "../../../src/formats/io/decoding.ts";
import { readText, writeOutput } from "../../../src/formats/io/files.ts";
import { splitLines } from "../../../src/formats/io/lines.ts";
import { collect, scratch } from "../samples.ts";

const read = async (bytes: Uint8Array, encoding?: string): Promise<string> =>
  (await collect(readText(scratch("in", bytes), { encoding }))).join("");

describe("reading", () => {
  const text = "سلام 中文 😀\n";
  test.each(
    Object.entries({
      "UTF-8": Buffer.from(text),
      "UTF-8 with a BOM": Buffer.from(`\ufeff${text}`),
      "UTF-16LE": Buffer.from(`\ufeff${text}`, "utf16le"),
      "UTF-16BE": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    }),
  )("%s needs no option, gzipped or a byte at a time", async (_, bytes) => {
    expect(await read(gzipSync(bytes))).toBe(text);
    expect((await collect(decode(Readable.from([...bytes].map((byte) => Uint8Array.of(byte)))))).join("")).toBe(text);
  });

  test.each([
    ["windows-1256", "d3e1c7e3", "سلام"],
    ["gb18030", "d6d0cec4", "中文"],
  ])("%s is refused with its line until it is named", async (encoding, hex, expected) => {
    const bytes = Buffer.concat([Buffer.from("a\n".repeat(50_000)), Buffer.from(hex, "hex"), Buffer.from("\n")]);
    await expect(read(bytes)).rejects.toThrow(/in:50001: .*--encoding/);
    expect((await read(bytes, encoding)).slice(100_000)).toBe(`${expected}\n`);
  });

  test.each([
    ["UTF-16 without a BOM", Buffer.from("abc", "utf16le"), /NUL.*--encoding/],
    ["a cut character", Buffer.from("سلام").subarray(0, 7), /not valid UTF-8/],
    ["cut gzip data", gzipSync("abc".repeat(100)).subarray(0, 15), /damaged gzip/],
    ["a gzip bomb", gzipSync(Buffer.alloc(20_000_000, "a")), /expands more than/],
  ])("%s is refused", async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });

  test("text comes out before its source ends", async () => {
    const source = new Readable({ read() {} });
    source.push("a");
    expect((await decode(source).next()).value).toBe("a");
  });

  test("lines do not depend on where chunks are cut", async () => {
    const chunks = fc.array(fc.string({ unit: fc.constantFrom("a", "\r", "\n") }));
    const property = fc.asyncProperty(chunks, async (pieces) => {
      const expected = pieces.join("").split(/\r\n|\r|\n/);
      if (expected.at(-1) === "") expected.pop();
      expect((await collect(splitLines(pieces))).flat()).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("writing", () => {
  test("a file may be its own input, and keeps its mode and links", async () => {
    const path = scratch("own", "x".repeat(300_000));
    chmodSync(path, 0o600);
    symlinkSync(path, `${path}.link`);
    async function* upper(): AsyncGenerator<string> {
      for await (const chunk of readText(path)) yield chunk.toUpperCase();
    }
    await writeOutput(`${path}.link`, upper());
    expect(readFileSync(path, "utf8")).toBe("X".repeat(300_000));
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  test("a failure leaves the old file, and nothing else", async () => {
    const path = scratch("out", "old");
    function* failing(): Generator<string> {
      yield "new";
      throw new Error("broken");
    }
    await expect(writeOutput(path, failing())).rejects.toThrow("broken");
    expect(readFileSync(path, "utf8")).toBe("old");
    expect(readdirSync(dirname(path))).toEqual(["out"]);
  });

  test(".gz is compressed", async () => {
    const path = scratch("out.gz");
    await writeOutput(path, ["a", "ب"]);
    expect(gunzipSync(readFileSync(path)).toString()).toBe("aب");
  });
});
