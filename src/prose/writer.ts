/** What a reader writes prose with. It goes through its source in order, and passes over what is not to be read. */
import { type GapRule, MUST_NOT, Prose, type Run, type Stretch } from "./prose.ts";

/** From the narrowest to the widest. */
const SPACES = ["", " ", "\n", "\n\n"] as const;
export type Space = (typeof SPACES)[number];

export class ProseWriter {
  private text = "";
  private readonly runs: Run[] = [];
  private readonly rules: GapRule[] = [];
  private readonly stretches: Stretch[] = [];
  /** What waits for the next text: white space, the start of opening markup, and what is known of it. */
  private waiting = "";
  private opening?: number;
  private next?: Omit<Stretch, "at">;
  private closable = false;

  constructor(readonly source: string) {}

  /** How much has been written, up to the last character that is not white space. */
  get length(): number {
    return this.text.length;
  }

  /** Writes a slice of the source as it is, or other `text` in its place, such as the character for an entity. */
  write(start: number, end: number, text = this.source.slice(start, end)): void {
    const core = text.trim();
    if (core === "") {
      this.waiting += text;
      return;
    }
    const lead = text.length - text.trimStart().length;
    const isCopy = text.length === end - start;
    if (isCopy) [start, end] = [start + lead, start + lead + core.length];
    if (this.length > 0) this.text += this.waiting + text.slice(0, lead);
    const at = this.length;
    this.text += core;
    this.runs.push({ at, length: core.length, start, end, outerStart: this.opening ?? start, outerEnd: end });
    if (this.next) this.stretches.push({ at, ...this.next });
    [this.waiting, this.opening, this.next, this.closable] = [
      text.slice(lead + core.length),
      undefined,
      undefined,
      true,
    ];
    if (!isCopy) this.keepWhole(at);
  }

  /** Parts the last text from the next by this much white space, unless more was asked for already. */
  space(space: Space): void {
    if (SPACES.indexOf(space) > SPACES.indexOf(this.waiting as Space)) this.waiting = space;
  }

  /** Markup from `start` on opens the next text, so a sentence that begins with that text begins here. */
  open(start: number): void {
    this.opening ??= start;
  }

  /** Markup up to `end` closes the last text, so a sentence that ends with that text ends here. */
  close(end: number): void {
    if (this.closable && this.opening === undefined) this.runs[this.runs.length - 1].outerEnd = end;
  }

  /** What lies here belongs to neither the last text nor the next, so no markup reaches across it. */
  detach(): void {
    [this.opening, this.closable] = [undefined, false];
  }

  /** Shifts the logit of a boundary after the last text. `MUST` makes it one. */
  shift(shift: number): void {
    const last = this.rules.at(-1);
    if (last?.end === this.length) last.shift += Number.isFinite(last.shift) ? shift : 0;
    else if (this.length > 0) this.rules.push({ start: this.length - 1, end: this.length, shift });
  }

  /** No sentence ends inside what was written since the prose had this `length`. */
  keepWhole(length: number): void {
    while (this.rules.length > 0 && this.rules[this.rules.length - 1].start >= length) this.rules.pop();
    if (this.length - length > 1) this.rules.push({ start: length, end: this.length - 1, shift: MUST_NOT });
  }

  /** Says what is known of the next text, and of all that follows until the next call. */
  describe(stretch: Omit<Stretch, "at">): void {
    this.next = stretch;
  }

  finish(): Prose {
    // The end of the text is a boundary, whatever was said of it.
    if (this.rules.at(-1)?.end === this.length) this.rules.pop();
    return new Prose(this.source, this.text, this.runs, this.rules, this.stretches);
  }
}
