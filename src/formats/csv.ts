import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { InputError } from "../text/errors.ts";

/** A row's cells by the columns that were asked for; "" where a column is absent. */
export interface Row {
  cells: Record<string, string>;
  line: number;
}

/** Rows may come in any order, so a table is held whole. */
const MAX_TABLE_LENGTH = 200_000_000;

/** A spreadsheet would run a cell that starts so. We write an apostrophe before it, and take that off when reading. */
const FORMULA = /^(?='*[=+@-])/;
const GUARDED = /^'(?='*[=+@-])/;

const keyOf = (name: string): string => name.toLowerCase().replace(/[\s"_]/g, "");

/** Finds the header below any title: the first line that some separator cuts into the required names. */
function findHeader(text: string, required: string[]): { delimiter: string; skipped: number } | undefined {
  const lines = text.slice(0, 100_000).split(/\r\n?|\n/, 50);
  for (const [skipped, line] of lines.entries()) {
    for (const delimiter of ",;\t|") {
      const names = line.split(delimiter).map(keyOf);
      if (required.every((name) => names.includes(keyOf(name)))) return { delimiter, skipped };
    }
  }
  return undefined;
}

/** The rows of a CSV or TSV table. Column names match in any letter case, and empty rows are skipped. */
export async function readTable(
  chunks: AsyncIterable<string> | Iterable<string>,
  { required, optional = [], file }: { required: string[]; optional?: string[]; file?: string },
): Promise<Row[]> {
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > MAX_TABLE_LENGTH) {
      throw new InputError(`the table is larger than the limit of ${MAX_TABLE_LENGTH} characters`, { file });
    }
  }
  if (text.trim() === "") return [];
  const header = findHeader(text, required);
  if (!header) throw new InputError(`expected a header with the columns ${required.join(", ")}`, { file, line: 1 });

  const rows: Row[] = [];
  let names: string[] | undefined;
  const onRecord = (record: string[], { lines: line }: { lines: number }): null => {
    const keys = record.map(keyOf);
    if (names === undefined) {
      names = keys;
      const twice = required.find((name) => keys.indexOf(keyOf(name)) !== keys.lastIndexOf(keyOf(name)));
      if (twice) throw new InputError(`two columns are named ${twice}`, { file, line });
      return null;
    }
    if (keys.every((key, i) => key === "" || key === names?.[i])) return null;
    const width = names.findLastIndex(Boolean) + 1;
    if (record.length < width || keys.findLastIndex(Boolean) >= names.length) {
      throw new InputError(`expected ${width} columns, found ${record.length}`, { file, line });
    }
    const cell = (name: string): string =>
      record[(names as string[]).indexOf(keyOf(name))]?.trim().replace(GUARDED, "") ?? "";
    rows.push({ cells: Object.fromEntries([...required, ...optional].map((name) => [name, cell(name)])), line });
    return null;
  };
  try {
    parse(text.replace(/\r\n?/g, "\n"), {
      delimiter: header.delimiter,
      from_line: header.skipped + 1,
      relax_column_count: true,
      on_record: onRecord,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`broken CSV: ${error.message.split(":")[0].toLowerCase()}`, {
      file,
      line: Number(error.lines),
    });
  }
  return rows;
}

/** One line of CSV. */
export const formatRow = (cells: string[]): string => stringify([cells.map((cell) => cell.replace(FORMULA, "'"))]);
