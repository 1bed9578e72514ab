/** HTML as a browser shows it: without tags, scripts, styles or hidden elements. */
import { type Handler, Parser } from "htmlparser2";
import { InputError } from "../../errors.ts";
import type { Prose, Stretch } from "../prose.ts";
import { lineNumberAt } from "./lines.ts";
import { OutlineWriter } from "./outline.ts";

const names = (list: string): Set<string> => new Set(list.split(/\s+/));
const UNSEEN = names("script style template noscript title iframe noframes datalist rt rp desc metadata annotation");
/** Blocks whose own tags are part of their sentences' `text`, as inline tags are. */
const LEAVES = names("p h1 h2 h3 h4 h5 h6 li dt dd td th pre caption figcaption summary");
const CONTAINERS =
  names(`html head body address article aside blockquote center details dialog dir div dl fieldset figure
  footer form header hgroup hr legend main menu nav ol optgroup option section select textarea text ul
  table thead tbody tfoot tr`);

/** The parser's time grows with depth. Pages that never close a tag reach a few hundred. */
const DEEPEST = 5000;

interface OpenElement {
  name: string;
  isUnseen: boolean;
  /** The length of the prose when it opened. */
  began: number;
}

class HtmlReader implements Partial<Handler> {
  private parser!: Parser;
  private readonly open: OpenElement[] = [];
  /** How many `pre` elements are open. */
  private inCode = 0;
  private inHeading = false;
  /** The row and the cell that are open, and whether a table has yet to have a row. */
  private row?: { stretch: Omit<Stretch, "at">; began: number; cells: number };
  private cellBegan?: number;
  private isFirstRow = false;

  constructor(
    private readonly writer: OutlineWriter,
    private readonly html: string,
    private readonly offset: number,
  ) {}

  onparserinit(parser: Parser): void {
    this.parser = parser;
  }

  ontext(text: string): void {
    if (this.open.at(-1)?.isUnseen) return;
    const { writer, html, offset, parser } = this;
    const end = parser.endIndex + 1;
    if (html.endsWith(text, end))
      writer[this.inCode ? "writeCode" : "writeWords"](offset + end - text.length, offset + end);
    else
      writer.write(
        offset + parser.startIndex + Math.max(html.slice(parser.startIndex, end).indexOf("&"), 0),
        offset + end,
        text,
      );
  }

  oncomment(): void {
    this.writer.detach();
  }

  onopentag(name: string, { hidden, style = "" }: Record<string, string>, isImplied: boolean): void {
    const { writer, open } = this;
    const start = this.offset + this.html.indexOf("<", this.parser.startIndex);
    if (open.length >= DEEPEST)
      throw new InputError(`HTML elements are nested more than ${DEEPEST} deep`, {
        line: lineNumberAt(writer.source, start),
      });
    // A page that hides its whole body shows it again once its scripts have run.
    const hides =
      (hidden === "" || hidden === "hidden" || /display\s*:\s*none/i.test(style)) && !/^(?:html|body)$/.test(name);
    const isUnseen = Boolean(open.at(-1)?.isUnseen) || UNSEEN.has(name) || hides;
    open.push({ name, isUnseen, began: writer.length });
    const isBlock = LEAVES.has(name) || CONTAINERS.has(name);
    if (isUnseen || isBlock) writer.detach();
    if (isUnseen) return;
    if (isBlock) this.beginBlock(name);
    if (name === "br") writer.breakLine();
    else if (!isImplied && !CONTAINERS.has(name) && name !== "img") writer.open(start);
  }

  onclosetag(_: string, isImplied: boolean): void {
    const { writer } = this;
    const element = this.open.pop();
    if (element === undefined || element.isUnseen) return;
    const { name, began } = element;
    if (!isImplied && !CONTAINERS.has(name))
      writer.close(this.offset + (this.html.indexOf(">", this.parser.endIndex) + 1 || this.html.length));
    if (LEAVES.has(name) || CONTAINERS.has(name)) {
      this.endBlock(name);
      writer.detach();
    } else if (!isImplied) writer.endInline(name, began);
  }

  private beginBlock(name: string): void {
    const { writer, row } = this;
    if (name === "pre" && this.inCode++ === 0) writer.begin("code");
    else if (this.inCode || this.inHeading) writer.space("\n");
    else if (/^h[1-6]$/.test(name)) {
      this.inHeading = true;
      writer.beginHeading(Number(name[1]));
    } else if (name === "tr") {
      this.row = { stretch: writer.begin("row"), began: writer.length, cells: 0 };
      if (this.isFirstRow) this.row.stretch.role = "header row";
      this.isFirstRow = false;
    } else if (row && (name === "td" || name === "th")) {
      if (row.cells++ > 0) writer.nextCell();
      this.cellBegan = writer.length;
      // A header may have an empty corner, but a `td` after text shows a row that only begins with its name.
      if (name === "td" && writer.length > row.began && !this.open.slice(-3).some((open) => open.name === "thead"))
        row.stretch.role = "row";
    } else if (name === "table") {
      this.isFirstRow = true;
      writer.begin();
    } else if (!/^t(?:head|body|foot)$/.test(name) && this.cellBegan !== writer.length) writer.endUnit("\n\n");
  }

  private endBlock(name: string): void {
    const { writer } = this;
    if (name === "pre" && --this.inCode === 0) writer.endCode();
    else if (this.inCode) writer.space("\n");
    else if (this.inHeading) {
      this.inHeading = !/^h[1-6]$/.test(name);
      if (!this.inHeading) writer.endHeading();
    } else if (name === "table") {
      this.row = this.cellBegan = undefined;
      writer.begin();
    } else writer.endUnit(this.row ? " " : "\n\n");
  }
}

/** Writes HTML that stands at an offset of the writer's source. */
export function writeHtml(writer: OutlineWriter, html: string, offset: number): void {
  new Parser(new HtmlReader(writer, html, offset), { recognizeSelfClosing: true }).end(html);
}

export function readHtml(source: string): Prose {
  const writer = new OutlineWriter(source);
  writeHtml(writer, source, 0);
  return writer.finish();
}
