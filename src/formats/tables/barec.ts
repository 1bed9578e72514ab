import { documentOfTexts, newSentence } from "../../document/assemble.ts";
import { commentValue, SENT_ID } from "../../document/comments.ts";
import type { Document } from "../../document/document.ts";
import { oneLine } from "../../document/spacing.ts";
import { InputError } from "../../errors.ts";
import { formatRow, type Row, readTable } from "./csv.ts";

const { compare } = new Intl.Collator("en", { numeric: true });

/** Reads BAREC's CSV: rows are grouped by `Document` and ordered by `ID`, and `Source` serves as the genre. */
export async function* readBarec(
  chunks: AsyncIterable<string> | Iterable<string>,
  { file }: { file?: string } = {},
): AsyncGenerator<Document> {
  const columns = { required: ["ID", "Sentence", "Document"], optional: ["Source", "Domain"] };
  const documents = new Map<string, Row[]>();
  for (const row of await readTable(chunks, { ...columns, file })) {
    const { cells, line } = row;
    const empty = ["ID", "Document"].find((name) => cells[name] === "");
    if (empty) throw new InputError(`${empty} is empty`, { file, line });
    if (/^\d[.,]?\d*E\+\d+$/i.test(cells.ID)) {
      throw new InputError(`a spreadsheet has rounded the ID to ${cells.ID}: save that column as text`, { file, line });
    }
    if (cells.Sentence === "") continue;
    if (!documents.get(cells.Document)?.push(row)) documents.set(cells.Document, [row]);
  }
  for (const [id, rows] of documents) {
    rows.sort((a, b) => compare(a.cells.ID, b.cells.ID));
    const sentences = rows.map(({ cells, line }, i) =>
      newSentence({
        text: cells.Sentence,
        newParagraph: i === 0,
        comments: [`# sent_id = ${oneLine(cells.ID)}`],
        line,
      }),
    );
    const { Source: genre, Domain: domain } = rows[0].cells;
    yield documentOfTexts(sentences, { id, ...(genre && { genre }), ...(domain && { meta: { domain } }) });
  }
}

/** Writes BAREC's CSV. A document keeps its sentence IDs if they are numbers that rise; otherwise they are row numbers. */
export async function* writeBarec(documents: AsyncIterable<Document>, separator?: string): AsyncGenerator<string> {
  yield formatRow(["ID", "Sentence", "Document", "Source", "Domain"], separator);
  let rows = 0;
  let count = 0;
  for await (const { id, genre, meta, sentences } of documents) {
    const about = [id ?? String(count + 1), meta?.source ?? genre ?? "", meta?.domain ?? ""];
    const ids = sentences.map(({ comments }) => commentValue(comments, SENT_ID) ?? "");
    const usable = ids.every((own, i) => /^\d+$/.test(own) && (i === 0 || compare(ids[i - 1], own) < 0));
    yield sentences
      .map(({ text }, i) => formatRow([usable ? ids[i] : String(rows + i + 1), text, ...about], separator))
      .join("");
    rows += sentences.length;
    count++;
  }
}
