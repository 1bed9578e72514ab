import MarkdownIt from "markdown-it";

/** A stretch of a text. A `whole` one is a code block or a table. */
export type Block = { start: number; end: number } & (
  | { kind: "prose" | "whole" }
  | { kind: "heading"; level: number; title: string }
);

const parser = new MarkdownIt({ html: true }).disable(["inline", "reference"]);
const FRONT_MATTER = /^\ufeff?---[ \t]*\r?\n(?=[\w"'-]+:)[\s\S]*?\n---[ \t]*(?=[\r\n]|$)/;
const SIGNS = /^\ufeff? {0,3}(?:#{1,6}[ \t]|```|~~~|\|? ?:?-+:? ?\|[ :|-]*$)/m;

export const looksLikeMarkdown = (text: string): boolean => SIGNS.test(text);

/** Blocks that cover a Markdown text. Each list item opens a new one. */
export function markdownBlocks(text: string): Block[] {
  const matter = FRONT_MATTER.exec(text)?.[0].length ?? Number(text[0] === "\ufeff");
  const body = text.slice(matter);
  const lineStarts = [matter, ...Array.from(body.matchAll(/\r\n?|\n/g), (end) => matter + end.index + end[0].length)];

  const blocks: Block[] = [{ kind: "whole", start: 0, end: matter }];
  const proseUntil = (end: number) => blocks.push({ kind: "prose", start: blocks[blocks.length - 1].end, end });
  const tokens = parser.parse(body, {});
  for (const [at, { type, tag, map, level }] of tokens.entries()) {
    const whole = type === "fence" || type === "code_block" || type === "table_open";
    const heading = type === "heading_open" && level === 0;
    if (!map || !(whole || heading || type === "list_item_open")) continue;
    const [start, end] = map.map((line) => lineStarts[line] ?? text.length);
    proseUntil(start);
    if (whole) blocks.push({ kind: "whole", start, end });
    if (heading) blocks.push({ kind: "heading", start, end, level: Number(tag[1]), title: tokens[at + 1].content });
  }
  proseUntil(text.length);
  return blocks.filter(({ start, end }) => start < end);
}
