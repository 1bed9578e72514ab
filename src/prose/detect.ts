/** What `markup: "auto"` goes by: a file's extension, or evidence that plain text does not give by chance. */
import type { Markup } from "../options.ts";

type Known = Exclude<Markup, "auto">;

/** Evidence counts only in this many characters at the start of a text. The densest page of a PDF has fewer. */
export const OPENING = 16_384;

const EXTENSIONS: [RegExp, Known][] = [
  [/\.(?:md|markdown|mdx|mdown)(?:\.gz)?$/i, "markdown"],
  [/\.(?:html?|xhtml)(?:\.gz)?$/i, "html"],
];

/** The markup that was asked for, or if that is `auto`, the one that a file's name shows. */
export function markupOfFile(path: string, markup: Markup = "auto"): Markup {
  return markup === "auto" ? (EXTENSIONS.find(([pattern]) => pattern.test(path))?.[1] ?? "auto") : markup;
}

export const FRONT_MATTER = /^---[ \t]*\r?\n(?=[\w"'-]+:)[\s\S]*?\n---[ \t]*(?=[\r\n]|$)/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+\S/;
const FENCE = /^ {0,3}(?:```|~~~+\w)/;
const TABLE_RULE = /^ {0,3}\|? ?:?-+:? ?\|[ :|-]*$/;
const QUOTE = /^>(?: |$)/;
const LINK = /\]\((?:https?:\/\/|[#/.])/;

/** How far a line is evidence of Markdown: 2 settles it, and 1 needs a second sign. */
function evidence(lines: string[], at: number): number {
  const [before = "", line, after = ""] = [lines[at - 1], lines[at], lines[at + 1]];
  if (TABLE_RULE.test(line) || (QUOTE.test(line) && after[0] === ">")) return 2;
  if (FENCE.test(line)) return line.includes("~") ? 2 : 1;
  const marks = HEADING.exec(line)?.[1];
  if (marks === undefined) return Number(LINK.test(line));
  if (after.trim() === "" && (at === 0 || marks !== "#")) return 2;
  if (marks !== "#") return 1;
  // In plain text one # also opens a comment or means "number". Those lines come in runs, or inside a paragraph.
  const inRun = [before, after].some((other) => /^#(?!#)/.test(other));
  return Number(!inRun && (before.trim() === "" || after.trim() === ""));
}

function isMarkdown(text: string): boolean {
  if (!/[#`~|>\]]/.test(text)) return false;
  const lines = text
    .replace(FRONT_MATTER, "")
    .trimStart()
    .split(/\r\n?|\n/);
  return lines.reduce((sum, _, at) => sum + evidence(lines, at), 0) >= 2;
}

const PAGE = /^(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->)[\s\S])*-->\s*)*<(?:!doctype\s+html|html|head|body)\b/i;
const BLOCK = "div|p|h[1-6]|[uo]l|li|table|t[dr]|article|section|main|nav|header|blockquote|script|style";

/** Part of a page: it opens with a block, and has a script, a style or several more blocks. */
function isHtmlFragment(text: string): boolean {
  if (!new RegExp(`^<(?:${BLOCK})[\\s>]`, "i").test(text)) return false;
  return /<\/(?:script|style)>/i.test(text) || (text.match(new RegExp(`</(?:${BLOCK})>`, "gi"))?.length ?? 0) > 3;
}

export function detectMarkup(text: string): Known {
  const opening = text.slice(0, OPENING).trimStart();
  if (PAGE.test(opening)) return "html";
  if (opening.includes("\f")) return "pdf";
  if (isMarkdown(opening)) return "markdown";
  return opening[0] === "<" && isHtmlFragment(opening) ? "html" : "none";
}
