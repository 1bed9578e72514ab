/** What the lexicon holds: inflected words, without clitics. */

/** It decides which clitics a word takes. */
export type Kind =
  "perfect" | "imperfect" | "imperative" | "definite" | "nominal" | "name" | "particle" | "preposition";

export interface Entry {
  /** As it is spelt alone. */
  form: string;
  /** Its spellings before a pronoun, if it takes one. */
  bound: string[];
  /** Whether it is written only before a pronoun. */
  onlyBound?: boolean;
  lemma: string;
  tag: string;
  kind: Kind;
  /** Entries of one lexeme share a frequency, of which each cell of the paradigm has a share. */
  lexeme: string;
  cell: string;
}

const SEATS: [RegExp, string[]][] = [
  [/ة$/, ["ت"]],
  [/ى$/, ["ا"]],
  [/اء$/, ["ائ", "اؤ", "اء"]],
  [/أ$/, ["أ", "ئ", "ؤ"]],
  [/وا$/, ["و"]],
];

/** The regular changes to a word's last letter before a pronoun. */
export function boundSpellings(form: string): string[] {
  const [ending, changed] = SEATS.find(([ending]) => ending.test(form)) ?? [/$/, [""]];
  return changed.map((letters) => form.replace(ending, letters));
}
