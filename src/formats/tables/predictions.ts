import type { Document } from "../../document/document.ts";
import { labelTokens, tokensOf } from "../../document/given-tokens.ts";
import { InputError } from "../../errors.ts";
import { formatRow, type Row, readTable } from "./csv.ts";

/** The AraSeg shared task's predictions: for each document, one 0 or 1 a token. */
export class Predictions {
  private readonly rows = new Map<string, Row>();
  private readonly file?: string;
  private count = 0;

  constructor(rows: Row[], file?: string) {
    this.file = file;
    for (const row of rows) {
      const id = row.cells["Document ID"];
      const place = { file, line: row.line };
      if (this.rows.has(id)) throw new InputError(`a second row for document ${id}`, place);
      if (/[^01]/.test(row.cells.Prediction)) {
        throw new InputError("Prediction must be only 0s and 1s: has a spreadsheet turned it into a number?", place);
      }
      this.rows.set(id, row);
    }
  }

  /** Where the predicted sentences of a document end. A 1 on a paragraph mark gets a half offset, so that it counts as a wrong boundary. */
  take(document: Document): number[] {
    const id = document.id ?? String(this.count + 1);
    const row = this.rows.get(id);
    if (!row) throw new InputError(`no prediction for document ${id}`, { file: this.file });
    const tokens = tokensOf(document);
    const labels = row.cells.Prediction;
    if (labels.length !== tokens.length) {
      const reason = `document ${id} has ${tokens.length} tokens but ${labels.length} predictions`;
      throw new InputError(reason, { file: this.file, line: row.line });
    }
    this.rows.delete(id);
    this.count++;
    return tokens.flatMap(({ start, end }, i) => (labels[i] === "1" ? [start < end ? end : end + 0.5] : []));
  }

  /** Refuses rows that no document has taken. */
  finish(): void {
    for (const [id, { line }] of this.rows)
      throw new InputError(`there is no document ${id}`, { file: this.file, line });
  }
}

export async function readPredictions(
  chunks: AsyncIterable<string> | Iterable<string>,
  file?: string,
): Promise<Predictions> {
  return new Predictions(await readTable(chunks, { required: ["Document ID", "Prediction"], file }), file);
}

export async function* writePredictions(
  documents: AsyncIterable<Document>,
  separator?: string,
): AsyncGenerator<string> {
  yield formatRow(["Document ID", "Prediction"], separator);
  let count = 0;
  for await (const document of documents) {
    count++;
    const labels = labelTokens(tokensOf(document), document.sentences).join("");
    yield formatRow([document.id ?? String(count), labels], separator);
  }
}
