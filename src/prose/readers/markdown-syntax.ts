/** Markdown's syntax tree: CommonMark with GitHub's tables, task lists and strikethrough, within limits. */
import type { Tree } from "@lezer/common";
import { parser as commonMark, type InlineContext, Strikethrough, Table, TaskList } from "@lezer/markdown";
import { InputError } from "../../errors.ts";
import { lineNumberAt } from "./lines.ts";

/** The parser's time grows with the square of a paragraph's marks, and it recurses into what is nested. */
const MOST_MARKS = 10_000;
const DEEPEST = 100;
const TOO_DEEP = new RegExp(String.raw`^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){${DEEPEST + 1}}(?![-* \t]*$)`, "m");

/** The parser takes no space after the last bar of a table's rule, so that space is moved before the bar. */
const PADDED_TABLE_RULE = /^([ \t>|:-]*-[ :]*)\|([ \t]+)$/gm;

const MARKS = new Set(Array.from("*_~`<[]", (mark) => mark.charCodeAt(0)));
const counts = new WeakMap<InlineContext, number>();

function countMark(paragraph: InlineContext, next: number, at: number): number {
  if (!MARKS.has(next)) return -1;
  const count = (counts.get(paragraph) ?? 0) + 1;
  if (count > MOST_MARKS) {
    const line = lineNumberAt(parsing, at);
    throw new InputError(`a Markdown paragraph has more than ${MOST_MARKS} marks: read it with markup none`, { line });
  }
  counts.set(paragraph, count);
  return -1;
}

/** The parser looks up no link definitions, so it would take `[3][4]` for a link, and `[[2]](#note)` for none. */
function passCitation(paragraph: InlineContext, next: number, at: number): number {
  if (next !== 0x5b) return -1;
  const citation = /^\[(?:[\p{Nd}, –-]+|\^[^\s\]]+|citation needed)\](?!\()/u.exec(paragraph.slice(at, at + 48));
  return citation ? at + citation[0].length : -1;
}

const parser = commonMark.configure([
  Table,
  TaskList,
  Strikethrough,
  {
    parseInline: [
      { name: "Limit", parse: countMark, before: "Escape" },
      { name: "Citation", parse: passCitation, before: "Link" },
    ],
  },
]);

/** The text that `parser` is at work on. */
let parsing = "";

/** Lines must end with `\n` alone. */
export function parseMarkdown(text: string): Tree {
  const tooDeep = (offset: number): InputError =>
    new InputError(`Markdown is nested more than ${DEEPEST} deep`, { line: lineNumberAt(text, offset) });
  const deep = TOO_DEEP.exec(text);
  if (deep) throw tooDeep(deep.index);
  parsing = text;
  try {
    return parser.parse(text.replace(PADDED_TABLE_RULE, "$1$2|"));
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(0) : error;
  } finally {
    parsing = "";
  }
}
