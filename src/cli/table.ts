import stringWidth from "string-width";
import { oneLine } from "../document/spacing.ts";

/** A figure with two decimals, and an exact tie rounded to even, as Python and so the official scorer print it. */
export function twoDecimals(value: number): string {
  const tie = (value * 8) % 2 === 1;
  return (tie ? (2 * Math.round(value * 50)) / 100 : value).toFixed(2);
}

/** Cells are cut to this length, since measuring their width takes quadratic time. */
const LONGEST_CELL = 300;

function cellOf(value: string | number): string {
  const text = oneLine(String(value)).replace(/\p{Cc}/gu, "\ufffd");
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL).toWellFormed()}…` : text;
}

/** Rows in aligned columns under a header. The first `textColumns` are set left, and the figures right. */
export function formatTable(header: string[], rows: (string | number)[][], textColumns = 1): string {
  const cells = [header, ...rows].map((row) => row.map(cellOf));
  const widths = header.map((_, i) => cells.reduce((widest, row) => Math.max(widest, stringWidth(row[i] ?? "")), 0));
  const lines = cells.map((row) =>
    row.map((cell, i) => {
      const padding = " ".repeat(widths[i] - stringWidth(cell));
      return i < textColumns ? cell + padding : padding + cell;
    }),
  );
  return lines.map((line) => `${line.join("  ").trimEnd()}\n`).join("");
}
