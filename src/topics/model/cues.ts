import * as z from "zod";
import { folded, type Run, runs } from "../lexical/words.ts";

/** Kinds of phrase, such as "moving on" and its translations. A kind learnt in one language serves the others. */
export const cueLists = z.record(z.string(), z.array(z.string()));

/** A phrase within this many words or characters of the start is told from a later one. */
const EARLY = 12;

/** Words, and the single characters of scripts without spaces. */
function unitsOf(all: Run[]): string[] {
  return all.flatMap(({ letters, unspaced }) =>
    unspaced ? [...letters] : letters < "\u0600" ? letters : folded(letters),
  );
}

/** Finds what an utterance's wording says of its place in a topic, whatever the subject. */
export class Cues {
  /** The kinds of each phrase. The start of a longer phrase is listed too, so that a search knows when to stop. */
  private readonly kinds = new Map<string, string[]>();

  /** A phrase that begins with ^ counts only at the start of an utterance. */
  constructor(lists: z.output<typeof cueLists>) {
    for (const [kind, phrases] of Object.entries(lists)) {
      for (const phrase of phrases) {
        let key = phrase.startsWith("^") ? "^" : "";
        for (const unit of unitsOf(runs(phrase))) {
          key += key === "" ? unit : ` ${unit}`;
          if (!this.kinds.has(key)) this.kinds.set(key, []);
        }
        this.kinds.get(key)?.push(kind);
      }
    }
  }

  /** The kinds of phrase that it holds, and its first and last words, each in quotation marks. */
  find(all: Run[]): string[] {
    const units = ["^", ...unitsOf(all)];
    const found = new Set<string>();
    for (let first = 0; first < units.length; first++) {
      for (
        let [key, next] = [units[first], first + 1];
        key === "^" || this.kinds.has(key);
        key += ` ${units[next++]}`
      ) {
        const place = first <= EARLY ? "" : " later";
        for (const kind of this.kinds.get(key) ?? []) found.add(kind + place);
      }
    }
    const edges = [units.slice(0, 2), units.slice(0, 3), [...units.slice(-1), "$"]];
    return [...found, ...new Set(edges.map((some) => `"${some.join(" ")}"`))];
  }
}
