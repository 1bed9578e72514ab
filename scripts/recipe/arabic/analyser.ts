/**
 * Reads tokens as words and clitics, out of context. Most have several readings, so the frequencies of lexemes and of
 * their cells are estimated from raw text by expectation maximisation.
 */
import { afterProclitics, type Grammar, type Reading, spelling } from "./clitics.ts";
import type { Entry } from "./entries.ts";
import { addTo, isArabic, type Text } from "./text.ts";

const ROUNDS = 7;

export interface Weighed extends Reading {
  /** The chance of its clitics. */
  prior: number;
  /** Its share of the token's occurrences. */
  share: number;
}

export interface Analysed {
  count: number;
  /** How often its readings say that it should occur. */
  expected: number;
  /** The likeliest first. */
  readings: Weighed[];
}

function grouped<Item>(pairs: [string, Item][]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const [key, item] of pairs) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  return groups;
}

function reader(entries: Entry[], grammar: Grammar): (token: string) => Weighed[] {
  const bySpelling = (side: Grammar["before"]) =>
    grouped([...new Set(Object.values(side).flatMap(Object.keys))].map((clitics) => [spelling(clitics), clitics]));
  const [befores, afters] = [bySpelling(grammar.before), bySpelling(grammar.after)];
  const alone = grouped(entries.filter(({ onlyBound }) => !onlyBound).map((entry) => [entry.form, entry]));
  const bound = grouped(entries.flatMap((entry) => entry.bound.map((form): [string, Entry] => [form, entry])));
  return (token) => {
    const readings = new Map<string, Weighed>();
    for (let from = 0; from < Math.min(token.length, 5); from++)
      for (const before of befores.get(token.slice(0, from)) ?? [])
        for (let to = token.length; to > Math.max(from, token.length - 5); to--)
          for (const after of afters.get(token.slice(to)) ?? []) {
            const written = token.slice(from, to);
            const forms = [written, `ا${written}`, `ال${written}`].filter(
              (form) => afterProclitics(before, form) === written,
            );
            for (const entry of forms.flatMap((form) => (after === "" ? alone : bound).get(form) ?? [])) {
              const prior = (grammar.before[entry.kind][before] ?? 0) * (grammar.after[entry.kind][after] ?? 0);
              // A nominal has the same entries as a noun and as an adjective, and two stems may give one verb form.
              const key = `${before} ${after} ${entry.lexeme} ${entry.kind} ${entry.form}`;
              if (prior > 0 && !readings.has(key))
                readings.set(key, { before, entry, written, after, prior, share: 0 });
            }
          }
    return [...readings.values()];
  };
}

/** The readings of each token that occurs `least` times or more. */
export function analyse(text: Text, entries: Entry[], grammar: Grammar, least: number): Map<string, Analysed> {
  const read = reader(entries, grammar);
  const tokens = new Map<string, Analysed>();
  text.types.forEach((token, id) => {
    const count = text.counts[id];
    if (count >= least && isArabic(token)) tokens.set(token, { count, expected: 0, readings: read(token) });
  });
  const familyOf = (cell: string): string => cell.slice(0, 4);
  let weightOf = ({ kind }: Entry): number => (kind === "imperative" ? 0.02 : 1);
  for (let round = 0; round < ROUNDS; round++) {
    const [lexemes, cells, families] = [0, 1, 2].map(() => new Map<string, number>());
    for (const token of tokens.values()) {
      for (const reading of token.readings) reading.share = reading.prior * weightOf(reading.entry);
      token.expected = token.readings.reduce((sum, { share }) => sum + share, 0);
      for (const reading of token.readings) {
        reading.share /= token.expected;
        addTo(lexemes, reading.entry.lexeme, reading.share * token.count);
        // By types, so that a few very common words do not decide what a paradigm is like.
        addTo(cells, reading.entry.cell, reading.share * Math.sqrt(token.count));
      }
    }
    for (const [cell, count] of cells) addTo(families, familyOf(cell), count);
    for (const [cell, count] of cells) cells.set(cell, count / (families.get(familyOf(cell)) as number));
    weightOf = ({ lexeme, cell }) => ((lexemes.get(lexeme) as number) + 0.01) * ((cells.get(cell) as number) + 1e-5);
  }
  for (const { readings } of tokens.values()) readings.sort((a, b) => b.share - a.share);
  return tokens;
}
