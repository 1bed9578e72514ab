/** Markdown, read a few blocks at a time, so that a stream takes flat memory and gives its sentences early. */
import type { Tree } from "@lezer/common";
import { InputError } from "../../errors.ts";
import { FRONT_MATTER } from "../detect.ts";
import { firstIndex, Prose } from "../prose.ts";
import { checkHeld, type ProseOptions } from "../reader.ts";
import { parseMarkdown } from "./markdown-syntax.ts";
import { MarkdownWriter } from "./markdown-writer.ts";
import { type OpenHeading, OutlineWriter } from "./outline.ts";

/** A line that is not indented, after a blank one. It ends every open block but a fence or raw HTML. */
const FRESH_LINE = /\n[ \t\r]{0,60}\n(?=\S)/g;

/** The text cut before each fresh line, however it arrives. */
async function* portionsOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let [held, tail] = ["", ""];
  for await (const chunk of chunks) {
    let from = 0;
    for (const { 0: blank, index } of (tail + chunk).matchAll(FRESH_LINE)) {
      const cut = index + blank.length - tail.length;
      if (cut < 0) continue;
      yield held + chunk.slice(from, cut);
      [held, from] = ["", cut];
    }
    held += chunk.slice(from);
    checkHeld(held);
    tail = (tail + chunk).slice(-64);
  }
  if (held !== "") yield held;
}

/** Whether the last block would go on over the blank line that ends the text. */
function isUnfinished(tree: Tree, text: string): boolean {
  const last = tree.topNode.lastChild;
  const mayGoOn = /^(?:FencedCode|HTMLBlock|CommentBlock|ProcessingInstructionBlock)$/.test(last?.name ?? "");
  return mayGoOn && (last?.to ?? 0) >= text.length - 1;
}

/** What the parser must not see: a byte order mark, and the first half of a Windows line end. */
const UNREAD = /^\ufeff|\r(?=\n)/g;

/** Prose of a text from which `UNREAD` was removed, as prose of the text itself. */
function restored(prose: Prose, source: string): Prose {
  const removed = Array.from(source.matchAll(UNREAD), ({ index }, before) => index - before);
  if (removed.length === 0) return Prose.from({ ...prose, source });
  const start = (offset: number): number => offset + firstIndex(removed, (at) => at > offset);
  const end = (offset: number): number => start(offset - 1) + 1;
  const runs = prose.runs.map((run) => ({
    ...run,
    start: start(run.start),
    end: end(run.end),
    outerStart: start(run.outerStart),
    outerEnd: end(run.outerEnd),
  }));
  return Prose.from({ ...prose, source, runs });
}

class MarkdownReader {
  private headings: OpenHeading[] = [];
  private linesRead = 0;

  constructor(private readonly keepsLines: boolean) {}

  /** The prose of the next portion. Unless it is the last, there is none if it ends inside a block. */
  read(source: string, isLast: boolean): Prose | undefined {
    const text = source.replace(UNREAD, "").replaceAll("\r", "\n");
    const isFirst = this.linesRead === 0;
    const matter = isFirst ? (FRONT_MATTER.exec(text)?.[0] ?? "") : "";
    if (isFirst && !isLast && matter === "" && FRONT_MATTER.test(`${text}---`) && text.length < 10_000)
      return undefined;
    try {
      const tree = parseMarkdown(matter.replace(/[^\n]/g, " ") + text.slice(matter.length));
      if (!isLast && isUnfinished(tree, text)) return undefined;
      const writer = new OutlineWriter(text, this.headings);
      if (matter !== "") writeFrontMatter(writer, matter);
      const walker = new MarkdownWriter(writer, this.keepsLines);
      tree.iterate({ enter: (node) => walker.enter(node), leave: (node) => walker.leave(node) });
      this.headings = writer.headings;
      this.linesRead += text.split("\n").length - 1;
      return restored(writer.finish(), source);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.reason, { line: this.linesRead + (error.place.line ?? 1) });
    }
  }
}

function writeFrontMatter(writer: OutlineWriter, matter: string): void {
  writer.begin("code");
  writer.open(0);
  writer.writeCode(3, matter.lastIndexOf("\n"));
  writer.close(matter.trimEnd().length);
  writer.endCode();
}

export async function* readMarkdown(chunks: AsyncIterable<string>, { newlines }: ProseOptions): AsyncGenerator<Prose> {
  const reader = new MarkdownReader(newlines === "split");
  let [held, retryAt] = ["", 0];
  for await (const portion of portionsOf(chunks)) {
    held += portion;
    checkHeld(held);
    const prose = held.length >= retryAt && /\n\s*\n$/.test(portion.slice(-64)) ? reader.read(held, false) : undefined;
    if (prose) yield prose;
    // A block that goes on is parsed again only when it has grown by half, so time stays linear.
    [held, retryAt] = prose ? ["", 0] : [held, held.length >= retryAt ? 1.5 * held.length : retryAt];
  }
  if (held !== "") yield reader.read(held, true) as Prose;
}
