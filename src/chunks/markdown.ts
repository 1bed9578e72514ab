import MarkdownIt from "markdown-it";

/** A stretch of a text. A `whole` one is a code block or a table. */
export type MarkdownBlock = { start: number; end: number } & (
  | { kind: "prose" | "whole" }
  | { kind: "heading"; level: number; title: string }
);

const parser = new MarkdownIt({ html: true }).disable(["inline", "reference"]);
const FRONT_MATTER = /^\ufeff?---[ \t]*\r?\n(?=[\w"'-]+:)[\s\S]*?\n---[ \t]*(?=[\r\n]|$)/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+\S/;
const FENCE = /^ {0,3}(?:```|~~~+\w)/;
const TABLE_RULE = /^ {0,3}\|? ?:?-+:? ?\|[ :|-]*$/;
/** Every chunk repeats the titles that it lies under, so a title is cut to this many characters. */
const LONGEST_TITLE = 200;

/** How far a line is evidence of Markdown: 2 settles it, and 1 needs a second sign. */
function evidence(lines: string[], at: number, opens: boolean): number {
  const [before = "", line, after = ""] = [lines[at - 1], lines[at], lines[at + 1]];
  if (TABLE_RULE.test(line)) return 2;
  if (FENCE.test(line)) return line.includes("~") ? 2 : 1;
  const marks = HEADING.exec(line)?.[1];
  if (marks === undefined) return 0;
  if (after.trim() === "" && (opens || marks !== "#")) return 2;
  if (marks !== "#") return 1;
  // In plain text one # also opens a comment or means "number". Those lines come in runs, or inside a paragraph.
  const inRun = [before, after].some((other) => /^#(?!#)/.test(other));
  return Number(!inRun && (before.trim() === "" || after.trim() === ""));
}

export function looksLikeMarkdown(text: string): boolean {
  const matter = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const lines = text
    .slice(matter)
    .trimStart()
    .split(/\r\n?|\n/);
  return lines.reduce((sum, _, at) => sum + evidence(lines, at, at === 0), 0) >= 2;
}

/** CommonMark takes a whole paragraph above `---` for a heading, though its writer meant a rule under it. */
const isParagraph = (title: string, markup: string): boolean =>
  markup[0] !== "#" && (title.length > LONGEST_TITLE || (markup === "-" && title.includes("\n")));

const shortened = (title: string): string =>
  title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE - 1).replace(/\p{Surrogate}$/u, "")}…` : title;

/** Blocks that cover a Markdown text. Each list item opens a new one. */
export function markdownBlocks(text: string): MarkdownBlock[] {
  const matter = FRONT_MATTER.exec(text)?.[0].length ?? Number(text[0] === "\ufeff");
  const body = text.slice(matter);
  const lineStarts = [matter, ...Array.from(body.matchAll(/\r\n?|\n/g), (end) => matter + end.index + end[0].length)];

  const blocks: MarkdownBlock[] = [{ kind: "whole", start: 0, end: matter }];
  const proseUntil = (end: number) => blocks.push({ kind: "prose", start: blocks[blocks.length - 1].end, end });
  const tokens = parser.parse(body, {});
  for (const [at, { type, tag, map, level, markup }] of tokens.entries()) {
    const whole = type === "fence" || type === "code_block" || type === "table_open";
    const heading = type === "heading_open" && level === 0 && !isParagraph(tokens[at + 1].content, markup);
    if (!map || !(whole || heading || type === "list_item_open")) continue;
    const [start, end] = map.map((line) => lineStarts[line] ?? text.length);
    proseUntil(start);
    if (whole) blocks.push({ kind: "whole", start, end });
    if (heading)
      blocks.push({ kind: "heading", start, end, level: Number(tag[1]), title: shortened(tokens[at + 1].content) });
  }
  proseUntil(text.length);
  return blocks.filter(({ start, end }) => start < end);
}
