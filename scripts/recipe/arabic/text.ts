/** Raw Arabic text as numbered tokens, with the counts that the lexicon is estimated from. */
import { readLines } from "../../../src/formats/io/files.ts";
import { readRecords } from "../../../src/formats/records/records.ts";
import { normalize } from "../../../src/text/forms.ts";

export const isArabic = (token: string): boolean => /^[ء-ي]+$/.test(token);

export function addTo<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function largest<Key>(counts: Map<Key, number>): Key {
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

export class Text {
  readonly types: string[] = [];
  readonly counts: number[] = [];
  readonly paragraphs: Int32Array[] = [];
  private readonly ids = new Map<string, number>();

  /** Adds about so many tokens from the start of a file of the stage `prepare` or `written`. */
  async read(file: string, tokens: number): Promise<void> {
    let left = tokens;
    for await (const { value } of readRecords(readLines(file), file)) {
      const lines = (value.text as string | undefined)?.split("\n") ?? (value.paragraphs as string[][]).flat();
      for (const line of lines) {
        const ids = (line.match(/[\u0621-\u0652\u0670\u0671]+|[A-Za-z\d]+|\S/g) ?? []).map((token) => this.add(token));
        this.paragraphs.push(Int32Array.from(ids));
        left -= ids.length;
      }
      if (left <= 0) return;
    }
  }

  private add(token: string): number {
    let id = this.ids.get(token);
    if (id === undefined) {
      const letters = normalize(token) || token;
      id = this.ids.get(letters) ?? this.types.push(letters) - 1;
      this.ids.set(token, id).set(letters, id);
    }
    this.counts[id] = (this.counts[id] ?? 0) + 1;
    return id;
  }

  idOf(token: string): number {
    return this.ids.get(token) ?? -1;
  }

  count(token: string): number {
    return this.counts[this.idOf(token)] ?? 0;
  }
}
