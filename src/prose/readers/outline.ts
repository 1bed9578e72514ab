/** The structure that Markdown and HTML share: blocks, headings, code and tables. */
import type { Stretch } from "../prose.ts";
import { ProseWriter } from "../writer.ts";

export interface OpenHeading {
  level: number;
  title: string;
}

/** Every sentence repeats the titles that it lies under, so a title is cut to this many characters. */
export const LONGEST_TITLE = 200;

const shortened = (title: string): string =>
  title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE - 1).replace(/\p{Surrogate}$/u, "")}…` : title;

const CODE = /^(?:code|kbd|samp|tt)$/;
/** A superscript that is a footnote mark, with the punctuation before it. */
const FOOTNOTE_MARK = /^[\p{P}]\s?(?:[\p{Nd}\s,–*†‡()-]{1,40}|[a-z])$/u;

export class OutlineWriter extends ProseWriter {
  /** Where the heading or code block that is being written began. */
  private began = 0;
  private level = 0;
  private stretch: Omit<Stretch, "at"> = { context: {} };

  /** `headings` are those that are open, outermost first. */
  constructor(
    source: string,
    public headings: OpenHeading[] = [],
  ) {
    super(source);
    this.begin();
  }

  /** Begins a block, in a role or as running text. Until it has ended, the stretch that it returns may be changed. */
  begin(role?: Stretch["role"]): Omit<Stretch, "at"> {
    this.endUnit(role === "row" && this.stretch.role?.endsWith("row") ? "\n" : "\n\n");
    const headings = this.headings.map(({ title }) => title);
    this.stretch = { context: headings.length > 0 ? { headings } : {}, role };
    this.began = this.length;
    this.describe(this.stretch);
    return this.stretch;
  }

  beginHeading(level: number): void {
    this.begin("heading");
    this.level = level;
  }

  /** A heading lies under its own title. One that is too long for a title is running text, and has sentences. */
  endHeading(): void {
    const { level, began, stretch } = this;
    const title = this.textSince(began).replace(/\s+/g, " ").replace(/¶$/, "").trim();
    if (title !== "" && stretch.role === "heading") {
      if (title.length <= LONGEST_TITLE) this.keepWhole(began);
      this.headings = [...this.headings.filter((open) => open.level < level), { level, title: shortened(title) }];
      stretch.context.headings = this.headings.map((open) => open.title);
    }
    this.begin();
  }

  /** Ends an inline element that opened when the prose had this length. */
  endInline(name: string, began: number): void {
    if (!this.isOneUnitSince(began)) return;
    if (name === "a") this.keepWhole(began);
    // Code goes on from a word before it, even if it begins with a capital.
    const followsWord = (): boolean =>
      began > 0 && this.isOneUnitSince(began - 1) && /^\p{L} /u.test(this.textSince(began - 1));
    if (CODE.test(name)) this.keepWhole(began - Number(followsWord()));
    const isShort = began > 0 && this.length - began < 42;
    if (name === "sup" && isShort && FOOTNOTE_MARK.test(this.textSince(began - 1))) this.keepWhole(began, true);
  }

  /** Writes code, whose lines and indentation stay. */
  writeCode(start: number, end: number): void {
    for (const { 0: text, index } of this.source.slice(start, end).matchAll(/[^\r\n]+|\r\n?|\n/g))
      this.write(start + index, start + index + text.length, /^[\r\n]/.test(text) ? "\n" : text);
  }

  endCode(): void {
    if (this.stretch.role === "code") this.keepWhole(this.began);
    this.begin();
  }
}
