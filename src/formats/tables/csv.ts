import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { InputError } from "../../errors.ts";

/** A row's cells by the columns that were asked for; "" where a column is absent. */
export interface Row {
  cells: Record<string, string>;
  line: number;
}

/** Rows may come in any order, so a table is held whole. */
const MAX_TABLE_LENGTH = 200_000_000;

/**
 * A spreadsheet runs a cell that starts with = + - or @ as a formula, and may take any tab for the start of a cell. We write an apostrophe
 * there, and take it off when reading.
 */
const FORMULA = /^(?=['\s]*[=+@-])|(?<=\t)(?=[' "]*[=+@-])/g;
const GUARDED = /^'(?=['\s]*[=+@-])|(?<=\t)'(?=[' "]*[=+@-])/g;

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

/** Whether a row has something in it, and too few or too many cells for its header. */
function misfits(record: string[], header: string[]): boolean {
  const last = record.findLastIndex((cell) => keyOf(cell) !== "");
  return last >= 0 && (record.length <= header.findLastIndex((name) => keyOf(name) !== "") || last >= header.length);
}

/**
 * In plain TSV a quotation mark is text, but spreadsheets, pandas and R quote cells as in CSV. A table is taken for
 * theirs if it is valid as such, and shows a sign of them that plain text would not.
 */
function quotesCells(tsv: string): boolean {
  if (!tsv.includes('"')) return false;
  const fits = (records: string[][]): boolean => !records.some((record) => misfits(record, records[0]));
  try {
    if (!fits(parse(tsv, { delimiter: "\t", relax_column_count: true }))) return false;
  } catch {
    return false;
  }
  const plain = tsv.split("\n").map((line) => line.split("\t"));
  const isQuoted = (cell: string): boolean => /^".*"$/s.test(cell);
  const cells = plain.flat();
  return (
    !fits(plain) ||
    plain[0].some(isQuoted) ||
    cells.some((cell) => isQuoted(cell) && cell.includes('""')) ||
    // Excel quotes just the cells that have a comma.
    cells.every((cell) => cell.includes('"') === cell.includes(",") && cell.includes('"') === isQuoted(cell))
  );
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

  const { delimiter, skipped } = header;
  const table = text.replace(/\r\n?/g, "\n").replace(new RegExp(`^(?:[^\\n]*\\n){${skipped}}`), "");
  const rows: Row[] = [];
  let names: string[] | undefined;
  const onRecord = (record: string[], { lines }: { lines: number }): null => {
    const line = skipped + lines;
    const keys = record.map(keyOf);
    if (names === undefined) {
      names = keys;
      const twice = required.find((name) => keys.indexOf(keyOf(name)) !== keys.lastIndexOf(keyOf(name)));
      if (twice) throw new InputError(`two columns are named ${twice}`, { file, line });
      return null;
    }
    if (keys.every((key, i) => key === "" || key === names?.[i])) return null;
    if (misfits(record, names)) {
      throw new InputError(`expected ${names.findLastIndex(Boolean) + 1} columns, found ${record.length}`, {
        file,
        line,
      });
    }
    const cell = (name: string): string =>
      record[(names as string[]).indexOf(keyOf(name))]?.replace(GUARDED, "").trim() ?? "";
    rows.push({ cells: Object.fromEntries([...required, ...optional].map((name) => [name, cell(name)])), line });
    return null;
  };
  try {
    parse(table, {
      delimiter,
      quote: delimiter !== "\t" || quotesCells(table),
      relax_column_count: true,
      on_record: onRecord,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`broken CSV: ${error.message.split(":")[0].toLowerCase()}`, {
      file,
      line: skipped + Number(error.lines),
    });
  }
  return rows;
}

/** One line of CSV or TSV. CSV quotes the other separators too, at which some spreadsheets would cut a cell. */
export function formatRow(cells: string[], delimiter = ","): string {
  const guarded = cells.map((cell) => cell.replace(FORMULA, "'"));
  return stringify([guarded], { delimiter, quoted_match: delimiter === "," ? /[;\t]/ : undefined });
}
