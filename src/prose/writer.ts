/** What a reader writes prose with. It goes through its source in order, and passes over what is not to be read. */
import { isSpaceless, joinsTightly } from "../document/unwrap.ts";
import { type GapRule, MUST, MUST_NOT, Prose, type Stretch, type TextRun } from "./prose.ts";

export type Space = "" | " " | "\n" | "\n\n";

/** 0 for no white space, 1 for spaces, 2 for a line break and 3 for a blank line. */
const breadthOf = (space: string): number => (space === "" ? 0 : space.split("\n", 3).length);

/** White space that is not one space, or that is at either end. */
const UNEVEN_SPACE = /[ \t\r\n\f]{2,}|[\t\r\n\f]|^ | $/g;

export class ProseWriter {
  /** How much has been written, up to the last character that is not white space. */
  length = 0;
  private readonly parts: string[] = [];
  private readonly runs: TextRun[] = [];
  private readonly rules: GapRule[] = [];
  private readonly stretches: Stretch[] = [];
  /** What waits for the next text: white space, the start of opening markup, and what is known of it. */
  private waiting = "";
  private isWrapped = false;
  private opening?: number;
  private next?: Omit<Stretch, "at">;
  private closable = false;
  private unitEnd = 0;
  private spaceless?: boolean;

  constructor(readonly source: string) {}

  /** Writes a slice of the source as it is, or other `text` in its place, such as the character for an entity. */
  write(start: number, end: number, text = this.source.slice(start, end)): void {
    const core = text.trim();
    if (core === "") {
      if (this.waiting.length < 256) this.waiting += text;
      return;
    }
    const lead = text.length - text.trimStart().length;
    const isCopy = text.length === end - start;
    if (isCopy) [start, end] = [start + lead, start + lead + core.length];
    if (this.length > 0) this.append(this.spaceBefore(core) + text.slice(0, lead));
    const at = this.length;
    this.append(core);
    this.runs.push({ at, length: core.length, start, end, outerStart: this.opening ?? start, outerEnd: end });
    if (this.next) this.stretches.push(Object.assign(this.next, { at }));
    this.waiting = text.slice(lead + core.length);
    this.opening = this.next = undefined;
    this.isWrapped = false;
    this.closable = true;
    if (!isCopy) this.keepWhole(at);
  }

  /** Writes a slice in which any white space counts as one space, except for a line break that is not wrapping. */
  writeWords(start: number, end: number, isWrapping: (newline: number) => boolean = () => true): void {
    let at = start;
    for (const { 0: space, index } of this.source.slice(start, end).matchAll(UNEVEN_SPACE)) {
      this.write(at, start + index);
      at = start + index + space.length;
      if (!space.includes("\n")) this.space(" ");
      else if (isWrapping(start + index + space.indexOf("\n"))) this.wrap();
      else this.space("\n");
    }
    this.write(at, end);
  }

  /** Parts the last text from the next by this much white space, unless more was asked for already. */
  space(space: Space): void {
    if (breadthOf(space) > breadthOf(this.waiting)) this.waiting = space;
  }

  /** The line was wrapped here. That stands for a space, or in Chinese and Japanese for nothing. */
  wrap(): void {
    this.space(" ");
    this.isWrapped = true;
  }

  /** Two of these make a blank line. */
  breakLine(): void {
    this.space(breadthOf(this.waiting) < 2 ? "\n" : "\n\n");
  }

  /** Tabs part the cells of a row, so that an empty one keeps its place. */
  nextCell(): void {
    this.waiting = this.waiting === " " ? "" : this.waiting;
    this.endUnit("");
    this.write(0, 0, "\t");
  }

  /** Ends a block, an item or a cell: a sentence ends here. */
  endUnit(space: Space): void {
    this.space(space);
    this.shift(MUST);
    [this.unitEnd, this.closable] = [this.length, false];
  }

  /** Markup from `start` on opens the next text, so a sentence that begins with that text begins here. */
  open(start: number): void {
    this.opening ??= start;
  }

  /** Markup up to `end` closes the last text, so a sentence that ends with that text ends here. */
  close(end: number): void {
    if (this.closable) [this.runs[this.runs.length - 1].outerEnd, this.opening] = [end, undefined];
  }

  /** What lies here belongs to neither the last text nor the next, so no markup reaches across it. */
  detach(): void {
    [this.opening, this.closable] = [undefined, false];
  }

  /** Shifts the logit of a boundary after the last text. `MUST` makes it one. */
  shift(shift: number): void {
    const last = this.rules.at(-1);
    if (last?.end === this.length && !last.isAside) last.shift += Number.isFinite(last.shift) ? shift : 0;
    else if (this.length > 0) this.rules.push({ start: this.length - 1, end: this.length, shift });
  }

  /** No sentence ends inside what was written since the prose had this `length`. The network does not see an aside. */
  keepWhole(length: number, isAside = false): void {
    const { rules } = this;
    if (rules.at(-1)?.isAside && rules.at(-1)?.start === length) return;
    while (rules.length > 0 && rules[rules.length - 1].start >= length) rules.pop();
    if (isAside) rules.push({ start: length, end: this.length, shift: 0, isAside });
    else if (this.length - length > 1) rules.push({ start: length, end: this.length - 1, shift: MUST_NOT });
  }

  /** Says what is known of the next text, and of all that follows until the next call. */
  describe(stretch: Omit<Stretch, "at">): void {
    this.next = stretch;
  }

  isOneUnitSince(length: number): boolean {
    return this.unitEnd <= length;
  }

  /** What was written since the prose had this length. */
  textSince(length: number): string {
    let [first, at] = [this.parts.length, this.length];
    while (at > length) at -= this.parts[--first].length;
    const text = this.parts.slice(first).join("");
    return text.slice(length - at);
  }

  finish(): Prose {
    // The end of the text is a boundary, whatever was said of it.
    const rules = this.rules.filter(({ end, isAside }) => end < this.length || isAside);
    return new Prose(this.source, this.parts.join(""), this.runs, rules, this.stretches);
  }

  private append(text: string): void {
    this.parts.push(text);
    this.length += text.length;
  }

  private spaceBefore(text: string): string {
    if (!this.isWrapped || this.waiting !== " ") return this.waiting;
    const spaceless = (): boolean => (this.spaceless ??= isSpaceless(this.source));
    return joinsTightly(this.parts[this.parts.length - 1], text, spaceless) ? "" : " ";
  }
}
