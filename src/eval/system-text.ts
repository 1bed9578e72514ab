import type { Document, Sentence } from "../document/document.ts";
import { InputError } from "../errors.ts";
import type { Documents } from "../formats/documents.ts";

const SHOWN = 20;

const isSpace = (unit: number): boolean =>
  unit <= 0x20
    ? unit === 0x20 || (unit >= 9 && unit <= 13)
    : unit >= 0xa0 && (unit === 0xa0 || (unit >= 0x1680 && /\s/.test(String.fromCharCode(unit))));

function skipSpace(text: string, from: number): number {
  let at = from;
  while (at < text.length && isSpace(text.charCodeAt(at))) at++;
  return at;
}

/** The refusal of two texts that differ, which shows what they share and how each goes on. */
export function textsDiffer(shared: string, gold: string, system: string, place = {}, goldLine?: number): InputError {
  const show = (text: string): string => (text === "" ? "nothing more" : JSON.stringify(text.slice(0, SHOWN)));
  const after = shared.trim() === "" ? "" : `after ${JSON.stringify(shared.slice(-SHOWN))}, `;
  const which = goldLine ? `gold (sentence at line ${goldLine})` : "gold";
  return new InputError(
    `the texts differ: ${after}${which} has ${show(gold)} and the system has ${show(system)}`,
    place,
  );
}

/** Follows a system's sentences through the gold documents, character by character. White space counts for nothing. */
export class SystemText {
  private readonly documents: AsyncIterator<Document> | Iterator<Document>;
  private readonly file?: string;
  private waiting: Sentence[] = [];
  private current?: Sentence;
  private at = 0;

  constructor(documents: Documents, file?: string) {
    this.documents =
      Symbol.asyncIterator in documents ? documents[Symbol.asyncIterator]() : documents[Symbol.iterator]();
    this.file = file;
  }

  private async refill(): Promise<void> {
    while (this.waiting.length === 0) {
      const { done, value } = await this.documents.next();
      if (done) return;
      this.waiting = value.sentences.toReversed();
    }
  }

  /** The system's sentences that start in a gold document, and the offsets at which its sentences end there. */
  async cover({ text, sentences: gold }: Document): Promise<{ sentences: Sentence[]; ends: number[] }> {
    const sentences: Sentence[] = [];
    const ends: number[] = [];
    let at = skipSpace(text, 0);
    while (at < text.length) {
      if (!this.current) {
        if (this.waiting.length === 0) await this.refill();
        this.current = this.waiting.pop();
        this.at = skipSpace(this.current?.text ?? "", 0);
        if (this.current) sentences.push(this.current);
      }
      const own = this.current?.text ?? "";
      let end = at;
      while (at < text.length && this.at < own.length && text.charCodeAt(at) === own.charCodeAt(this.at)) {
        end = at + 1;
        at = skipSpace(text, end);
        this.at = skipSpace(own, this.at + 1);
      }
      if (this.current && this.at === own.length) {
        ends.push(end);
        this.current = undefined;
      } else if (at < text.length) {
        const goldLine = gold.find((sentence) => sentence.end > at)?.line;
        const place = { file: this.file, line: this.current?.line };
        throw textsDiffer(text.slice(0, at), text.slice(at), own.slice(this.at), place, goldLine);
      }
    }
    return { sentences, ends };
  }

  /** Refuses text that goes on past the gold's. */
  async finish(): Promise<void> {
    await this.refill();
    const extra = this.current ?? this.waiting.pop();
    if (extra)
      throw textsDiffer("", "", extra.text.slice(this.current ? this.at : 0), { file: this.file, line: extra.line });
  }
}
