import { type AsyncBuffer, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Document } from "../../document/document.ts";
import { InputError } from "../../errors.ts";
import { rowsOf } from "../records/araseg.ts";
import type { JsonRecord } from "../records/records.ts";

const STRINGS = ["doc_id", "doc_name", "source", "genre"] as const;
const LISTS = ["tokens", "labels", "paragraph_ids", "sent_ids"] as const;
const TOKENS_IN_A_GROUP = 100_000;

async function* readRows(bytes: AsyncBuffer, file?: string): AsyncGenerator<JsonRecord["value"]> {
  try {
    const metadata = await parquetMetadataAsync(bytes);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      yield* await parquetReadObjects({ file: bytes, metadata, compressors, rowStart, rowEnd });
      rowStart = rowEnd;
    }
  } catch (error) {
    throw new InputError(`cannot be read as Parquet: ${(error as Error).message}`, { file });
  }
}

/** Like JSON.stringify, which refuses the big integers that Parquet's 64-bit columns give. */
function jsonOf(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(jsonOf).join(",")}]`;
  if (value instanceof Uint8Array) return JSON.stringify(Buffer.from(value).toString("base64"));
  if (typeof value !== "object" || value === null || value instanceof Date) return JSON.stringify(value ?? null);
  return `{${Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}:${jsonOf(item)}`)
    .join(",")}}`;
}

/** Reads Parquet's rows as records, a row group at a time. A row's number stands for its line. */
export async function* readParquet(bytes: AsyncBuffer, file?: string): AsyncGenerator<JsonRecord> {
  let line = 0;
  for await (const value of readRows(bytes, file)) yield { value, source: jsonOf(value), line: ++line };
}

function schema(): SchemaElement[] {
  const string = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
  const list = (name: string): SchemaElement[] => [
    { name, repetition_type: "REQUIRED", converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", repetition_type: "REQUIRED", ...(name === "tokens" ? string : { type: "INT32" }) },
  ];
  return [
    { name: "root", num_children: STRINGS.length + LISTS.length },
    ...STRINGS.map((name): SchemaElement => ({ name, repetition_type: "REQUIRED", ...string })),
    ...LISTS.flatMap(list),
  ];
}

/** Writes AraSeg's rows as Parquet, a row group at a time. */
export async function* writeParquet(documents: AsyncIterable<Document>): AsyncGenerator<Uint8Array> {
  const bytes = new ByteWriter();
  const parquet = new ParquetWriter({ writer: bytes, schema: schema() });
  let rows: Record<string, unknown>[] = [];
  let size = 0;
  async function flush(last: boolean): Promise<Uint8Array> {
    const columnData = [...STRINGS, ...LISTS].map((name) => ({ name, data: rows.map((row) => row[name]) }));
    if (rows.length > 0) await parquet.write({ columnData, rowGroupSize: rows.length });
    if (last) await parquet.finish();
    const written = new Uint8Array(bytes.getBuffer());
    [bytes.index, rows, size] = [0, [], 0];
    return written;
  }
  for await (const row of rowsOf(documents)) {
    rows.push(row);
    size += row.tokens.length;
    if (size >= TOKENS_IN_A_GROUP) yield await flush(false);
  }
  yield await flush(true);
}
