import type { Document } from "../tree/document.ts";
import { readBarec } from "./barec.ts";
import { readConllu } from "./conllu.ts";
import { fileName, readLines, readText, type TextOptions } from "./files.ts";
import type { GroupOptions } from "./grouping.ts";
import { documentOfRecord } from "./jsonl.ts";
import { readRecords } from "./records.ts";

export async function* readDocuments(
  path: string,
  options: TextOptions & GroupOptions & { from?: string } = {},
): AsyncGenerator<Document> {
  const file = fileName(path);
  const format = options.from ?? /(\w+)(\.gz)?$/.exec(path)?.[1];
  if (format === "csv") yield* readBarec(readText(path, options), { file });
  else if (format === "jsonl") {
    for await (const { value, line } of readRecords(readLines(path, options), file))
      yield documentOfRecord(value, { file, line });
  } else yield* readConllu(readLines(path, options), { ...options, file });
}
