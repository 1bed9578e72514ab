/** Writes the prose of a Markdown syntax tree. Each mark opens the text after it or closes the text before. */
import type { SyntaxNode, SyntaxNodeRef } from "@lezer/common";
import { decodeHTML } from "entities";
import { writeHtml } from "./html.ts";
import { isFull, widthOf } from "./lines.ts";
import { LONGEST_TITLE, type OutlineWriter } from "./outline.ts";

/** The nodes in which what lies between children is text. */
const HAS_TEXT = /^(?:Paragraph|Task|TableCell|(?:ATX|Setext)Heading\d)$/;
/** Other names in angle brackets, as in `List<String>`, are text that their writer did not escape. */
const INLINE_TAG =
  /^<(\/?)(a|abbr|b|big|br|center|cite|code|del|details|div|em|font|h[1-6]|i|img|ins|kbd|li|mark|ol|p|picture|q|s|samp|small|source|span|strike|strong|sub|summary|sup|table|td|th|tr|tt|u|ul|var|wbr)(?![\w:-])/i;
/** A long address makes a long line, but the others were wrapped to no more than this. */
const WIDEST = 80;

const quoteDepth = (line: string): number => (/^[\s>]*/.exec(line)?.[0] ?? "").split(">").length;

/** The offsets of the line ends in a paragraph that are only wrapping. */
function wrapsIn(source: string, from: number, to: number): Set<number> {
  const wraps = new Set<number>();
  if (!source.slice(from, to).includes("\n")) return wraps;
  let at = source.lastIndexOf("\n", from) + 1;
  const lines = source.slice(at, to).split("\n");
  const width = lines.reduce((widest, line) => Math.min(Math.max(widest, widthOf(line)), WIDEST), 0);
  for (const [l, line] of lines.slice(0, -1).entries()) {
    at += line.length + 1;
    const next = lines[l + 1].replace(/^[\s>]+/, "");
    const opensItem = /^(?:\[\^[^\]]+\]:|\*\*[^*]{1,30}(?::\*\*|\*\*:)|[•\p{Extended_Pictographic}])/u.test(next);
    if (isFull(line, next, width) && quoteDepth(line) === quoteDepth(lines[l + 1]) && !opensItem) wraps.add(at - 1);
  }
  return wraps;
}

export class MarkdownWriter {
  /** How far the source has been read, and the end of the node whose text is being read. */
  private at = 0;
  private textEnd = 0;
  private wraps = new Set<number>();
  /** For each open link or inline code, and each such tag, the length of the prose when it opened. */
  private readonly began: number[] = [];
  private readonly tagsBegan = new Map<string, number>();

  constructor(
    private readonly writer: OutlineWriter,
    private readonly keepsLines: boolean,
  ) {}

  /** Returns whether to visit the node's children. */
  enter({ name, from, to, node }: SyntaxNodeRef): boolean {
    const { writer } = this;
    const { source } = writer;
    if (to <= this.at && name !== "Document") return false;
    this.writeText(from);
    if (HAS_TEXT.test(name) || (name === "LinkReference" && source[from + 1] === "^")) return this.beginText(node);
    switch (name) {
      case "Document":
      case "Blockquote":
      case "BulletList":
      case "OrderedList":
      case "Table":
      case "Emphasis":
      case "StrongEmphasis":
      case "Strikethrough":
        return true;
      case "ListItem":
        writer.endUnit("\n\n");
        return true;
      case "TableHeader":
      case "TableRow":
        writer.begin("row").role = name === "TableRow" ? "row" : "header row";
        return true;
      case "FencedCode":
      case "CodeBlock":
        writer.begin("code");
        return true;
      case "Link":
      case "Image":
      case "Autolink":
      case "InlineCode":
        this.began.push(writer.length);
        return true;
      case "LinkMark":
      case "LinkLabel":
      case "URL":
        this.writeLinkPart(node);
        return false;
    }
    this.writeLeaf(node);
    return false;
  }

  leave({ name, to, node }: SyntaxNodeRef): void {
    const { writer } = this;
    this.writeText(to);
    if (/^(?:Link|Image|Autolink|InlineCode)$/.test(name)) {
      const began = this.began.pop() as number;
      if (!this.isBracketedText(node)) writer.endInline(name === "InlineCode" ? "code" : "a", began);
    } else if (name.includes("Heading") && this.isHeading(node)) writer.endHeading();
    else if (name === "FencedCode" || name === "CodeBlock") writer.endCode();
    else if (name === "Table") writer.begin();
  }

  private beginText(node: SyntaxNode): boolean {
    const { writer } = this;
    const { name, from, to } = node;
    if (name.includes("Heading") && this.isHeading(node)) writer.beginHeading(Number(name.at(-1)));
    else if (name !== "TableCell") writer.endUnit("\n\n");
    [this.at, this.textEnd] = [from, to];
    if (!this.keepsLines) this.wraps = wrapsIn(writer.source, from, to);
    if (name === "LinkReference") this.writeText(to);
    return true;
  }

  /** CommonMark takes any paragraph above dashes for a heading, though its writer meant a rule or a signature under it. */
  private isHeading({ name, from, to }: SyntaxNode): boolean {
    if (name.startsWith("ATX")) return true;
    const lines = this.writer.source.slice(from, to).split("\n");
    const underline = lines.pop() as string;
    const isRule = name === "SetextHeading2" && (lines.length > 1 || !underline.includes("---"));
    return !isRule && lines.join(" ").length <= LONGEST_TITLE;
  }

  private writeText(until: number): void {
    const { at, wraps, writer } = this;
    const end = Math.min(until, this.textEnd);
    if (at < end) writer.writeWords(at, end, (newline) => wraps.has(newline));
    this.at = Math.max(at, until);
  }

  /** Brackets with no address after them, as in `[sic]` or `cells[i][j]`. */
  private isBracketedText({ name, from, to, lastChild }: SyntaxNode): boolean {
    const { source } = this.writer;
    if ((name !== "Link" && name !== "Image") || source[to - 1] === ")") return false;
    return lastChild?.name !== "LinkLabel" || /[\w\]]/.test(source.charAt(from - 1));
  }

  private writeLinkPart({ name, from, to, parent }: SyntaxNode): void {
    const link = parent as SyntaxNode;
    if (name === "URL" || this.isBracketedText(link)) return;
    if (from === link.from) this.writer.open(from);
    else this.writer.close(link.to);
    this.at = from === link.from ? to : link.to;
  }

  private writeLeaf(node: SyntaxNode): void {
    const { writer } = this;
    const { name, from, to } = node;
    const text = writer.source.slice(from, to);
    if (name === "HTMLTag" && !INLINE_TAG.test(text)) return;
    if (name === "Escape") writer.write(from, to, text[1]);
    else if (name === "Entity") writer.write(from, to, decodeHTML(text));
    else if (name === "CodeText") writer.writeCode(from, to);
    else if (name === "HardBreak") this.breakLine(from, text);
    else if (name === "HTMLTag") this.writeTag(from, text);
    else if (name === "HTMLBlock") this.writeHtmlBlock(node, text);
    else if (name === "QuoteMark") {
      if (/^[ \t>]*[^\s>]/.test(writer.source.slice(to, to + 400))) writer.open(from);
    } else if (/^(?:ListMark|TaskMarker|CodeInfo)$/.test(name)) writer.open(from);
    else if (/Mark$|Delimiter$/.test(name)) {
      if (from === node.parent?.from) writer.open(from);
      else writer.close(from + text.trimEnd().length);
      if (text === "|" && node.prevSibling && node.nextSibling) writer.nextCell();
    } else writer.detach();
    this.at = to;
  }

  private breakLine(from: number, text: string): void {
    if (text[0] === "\\") this.writer.close(from + 1);
    this.writer.space("\n");
  }

  private writeTag(from: number, tag: string): void {
    const { writer, tagsBegan } = this;
    const [, slash, name] = INLINE_TAG.exec(tag.toLowerCase()) as RegExpExecArray;
    if (slash || name === "br") writer.close(from + tag.length);
    else writer.open(from);
    if (/^(?:br|li|p|div|t[dhr]|h\d)$/.test(name)) writer.space("\n");
    const began = tagsBegan.get(name);
    if (!slash) tagsBegan.set(name, writer.length);
    else if (began !== undefined && tagsBegan.delete(name)) writer.endInline(name, began);
  }

  private writeHtmlBlock(node: SyntaxNode, text: string): void {
    this.writer.endUnit("\n\n");
    const unquoted = node.firstChild ? text.replace(/\n[ \t>]+/g, (marks) => "\n".padEnd(marks.length)) : text;
    writeHtml(this.writer, unquoted, node.from);
    this.writer.begin();
  }
}
