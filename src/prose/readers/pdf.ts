/** Text from a PDF, as `pdftotext` writes it: wrapped lines, and a form feed after each page. */
import { MUST, type Prose } from "../prose.ts";
import type { ProseOptions } from "../reader.ts";
import { BULLET, LEADER } from "../typography/lines.ts";
import { ProseWriter } from "../writer.ts";
import { isFull, widthOf } from "./lines.ts";
import { bodyLines, ENDS_WITH_STOP, type Line } from "./pdf-margins.ts";

function pagesOf(source: string): Line[][] {
  const pages: Line[][] = [[]];
  let newlines = 2;
  for (const { 0: raw, index } of source.matchAll(/[^\r\n\f]+|\r\n?|[\n\f]/g)) {
    const text = raw.trim();
    if (raw === "\f") [newlines] = [2, pages.push([])];
    else if (/^[\r\n]/.test(raw)) newlines++;
    else if (text !== "") {
      const start = index + raw.length - raw.trimStart().length;
      pages[pages.length - 1].push({ text, start, page: pages.length, isApart: newlines > 1 });
      newlines = 0;
    }
  }
  return pages;
}

/** The width of the body's lines: that of the line in which the median character lies. */
function usualWidth(lines: Line[]): number {
  const widths = lines
    .flatMap(({ text }) => (LEADER.test(text) ? [] : widthOf(text.replace(/\s+/g, " "))))
    .sort((a, b) => a - b);
  let half = widths.reduce((sum, width) => sum + width, 0) / 2;
  for (const width of widths) {
    half -= width;
    if (half <= 0) return width;
  }
  return 0;
}

/** What parts a line from the next. `word` drops a hyphen, and `compound` keeps it. */
type Joint = "word" | "compound" | "wrap" | "line" | "heading" | "unit" | "paragraph";

const HYPHENATED = /(?<![\p{L}\p{M}-])([\p{L}\p{M}-]*[\p{L}\p{M}])[-‐\u00ad]$/u;
const ENDS_WITH_COMMA = /[,،，、]$/;
const LABEL = /^(?:[•▪◦‣–*-]|\d{1,2}(?:\.\d{1,2})*\.?)$/;
const CAPTION = /^(?:Fig\.|Figure|Table) ?\d+[.:] /;
/** A line this much narrower than the body's is a heading or a paragraph's last. */
const SHORT = 0.7;
/** A line that would be full even if the body were this much wider leaves no doubt. */
const BRIMMING = 1.15;
/** What a short line adds to the logit of a boundary after it. */
const HEADING_SHIFT = 3;

class Joints {
  private readonly width: number;
  /** The words that the text writes whole, with or without a hyphen. */
  private readonly words: Set<string>;

  constructor(
    private readonly lines: Line[],
    source: string,
  ) {
    this.width = usualWidth(lines);
    this.words = new Set(source.toLowerCase().match(/[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*/gu));
  }

  private hyphenJoint(line: string, next: string): Joint | undefined {
    const [head, tail] = [HYPHENATED.exec(line)?.[1], /^[\p{L}\p{M}\p{N}]+/u.exec(next)?.[0]];
    if (head === undefined || tail === undefined) return undefined;
    if (line.endsWith("\u00ad") || this.words.has((head + tail).toLowerCase())) return "word";
    if (/^(?:and|or|und|oder)$/.test(tail)) return "wrap";
    const changesCase = /\p{Ll}$/u.test(head)
      ? /^\p{Lu}/u.test(tail)
      : /\p{Lu}{2}$/u.test(head) && /^\p{Ll}/u.test(tail);
    const isCompound = changesCase || /^\d/.test(tail) || this.words.has(`${head}-${tail}`.toLowerCase());
    return isCompound || /-\p{L}{1,3}-/u.test(`${head}-`) ? "compound" : "word";
  }

  /** An entry of a table of contents has dots, or else a page number after a wide gap or in a rising run of them. */
  private isEntry(at: number): boolean {
    const pageAt = (l: number): number => Number(/\D\s(\d{1,4})$/.exec(this.lines[l]?.text.slice(-8) ?? "")?.[1]);
    const rises = (l: number): boolean => pageAt(l) <= pageAt(l + 1) && pageAt(l + 1) <= pageAt(l + 2);
    return LEADER.test(this.lines[at].text) || (pageAt(at) >= 0 && [at - 2, at - 1, at].some(rises));
  }

  /** Wrapping can put a number or a dash first on a line, so in mid-sentence an item needs another near it. */
  private opensItem(at: number, isMidSentence: boolean): boolean {
    const hasBullet = ({ text }: Line): boolean => text.search(BULLET) === 0;
    if (!hasBullet(this.lines[at])) return false;
    return !isMidSentence || this.lines.slice(Math.max(at - 5, 0), at + 6).filter(hasBullet).length > 1;
  }

  after(at: number): Joint {
    const { lines, width } = this;
    const [line, next] = [lines[at], lines[at + 1]];
    const ending = line.text.slice(-100);
    if (line.isBroken) return "compound";
    if (LABEL.test(line.text) && /^\p{L}/u.test(next.text) && (line.isApart || !/\d/.test(line.text))) return "wrap";
    if (/^\. ?\. ?\./.test(next.text) && LEADER.test(next.text)) return "wrap";
    if (this.isEntry(at) || this.isEntry(at + 1)) return "unit";
    if (next.isApart && CAPTION.test(next.text)) return "paragraph";

    const full = isFull(line.text, next.text, width);
    const isShort = !isFull(line.text, next.text, SHORT * width);
    const stopped = ENDS_WITH_STOP.test(ending);
    const hasGap = next.isApart && next.page === line.page;
    const hyphen = !hasGap || /^\p{Ll}/u.test(next.text) ? this.hyphenJoint(ending, next.text) : undefined;
    if (hyphen) return hyphen;
    if (this.opensItem(at + 1, full && !stopped)) return hasGap && (stopped || !full) ? "paragraph" : "line";
    if (/^\p{Ll}/u.test(next.text) || ENDS_WITH_COMMA.test(ending)) {
      if (stopped && next.isApart && !full) return "paragraph";
      return full || (!stopped && !isShort) ? "wrap" : "line";
    }
    if (!next.isApart) return full ? "wrap" : !isShort || width < 40 ? "line" : stopped ? "paragraph" : "heading";
    // A sentence runs on over a gap from a full line, unless what follows looks like a heading.
    const nextEnding = next.text.slice(-100);
    const nextIsBody =
      ENDS_WITH_STOP.test(nextEnding) ||
      ENDS_WITH_COMMA.test(nextEnding) ||
      isFull(next.text, lines[at + 2]?.text ?? "", SHORT * width);
    if (!full || !nextIsBody || (stopped && hasGap)) return "paragraph";
    // A paragraph's last line may be nearly full by chance, so then the network is shown the break.
    return hasGap && !isFull(line.text, next.text, BRIMMING * width) ? "line" : "wrap";
  }
}

export function readPdf(source: string, { newlines }: ProseOptions): Prose {
  const lines = bodyLines(pagesOf(source));
  const joints = new Joints(lines, source);
  const writer = new ProseWriter(source);
  for (const [at, { text, start, page }] of lines.entries()) {
    const joint = at + 1 < lines.length ? joints.after(at) : "paragraph";
    if (page !== lines[at - 1]?.page) writer.describe({ context: { page } });
    writer.writeWords(start, start + text.length - Number(joint === "word"));
    if (joint === "word" || joint === "compound") continue;
    if (joint === "wrap" && newlines !== "split") writer.wrap();
    else writer.space(joint === "paragraph" ? "\n\n" : "\n");
    if (joint === "unit" || joint === "heading") writer.shift(joint === "unit" ? MUST : HEADING_SHIFT);
  }
  return writer.finish();
}
