/**
 * Rewrites a word, given a context such as its tags: into its lemma, or into its spelling without clitics. Rules change
 * its case, its start and its end. Each is as likely as it was among words that look the same there, and results that
 * are known words are preferred. A dictionary holds the words that this gets wrong.
 */

type Table<Value> = Record<string, Record<string, Value>>;

/** As stored. A rule is the letters that go and those that replace them, with a tab between. */
export interface Rewrites {
  /** By context, then by word. */
  exceptions: Table<string>;
  /** How many words took each rule, by the key of `keysOf`. */
  rules: Table<number>;
  /** How many words had each result, by the last of their contexts. */
  results: Table<number>;
}

export const PARTS = ["case", "start", "end"] as const;
export type Part = (typeof PARTS)[number];
export const KEEP = "\t";
export const LOWER = "lower";

const LONGEST = { start: 4, end: 5 };
/** How much likelier a result is for being known, and the power of its count by which it is more so. */
const KNOWN = { factor: 40, power: 0.5 };
/** Unlikelier rules are not tried. */
const LEAST_CHANCE = 0.004;

export const own = <Value>(table: Record<string, Value> | undefined, key: string): Value | undefined =>
  table !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;

/** The keys under which a word's rules are counted, from the most general. */
export function keysOf(part: Part, context: string, word: string): string[] {
  const lower = word.toLowerCase();
  if (part === "case") return word === lower ? [] : [`${context}\t${word === word.toUpperCase() ? "A" : "Aa"}`];
  return Array.from({ length: Math.min(LONGEST[part], lower.length) + 1 }, (_, length) =>
    part === "start" ? `${context}\t${lower.slice(0, length)}-` : `${context}\t\t${lower.slice(lower.length - length)}`,
  );
}

/** Each key's counts are mixed with what the keys before it say, by Witten and Bell's smoothing. */
export function chancesOf({ rules }: Rewrites, keys: string[]): Map<string, number> {
  const chances = new Map([[KEEP, 1]]);
  for (const key of keys) {
    const counts = Object.entries(own(rules, key) ?? {});
    if (counts.length === 0) continue;
    const total = counts.reduce((sum, [, count]) => sum + count, counts.length);
    for (const [rule, chance] of chances) chances.set(rule, (chance * counts.length) / total);
    for (const [rule, count] of counts) chances.set(rule, (chances.get(rule) ?? 0) + count / total);
  }
  return chances;
}

function applied(part: Part, rule: string, word: string): string | undefined {
  if (part === "case") return rule === LOWER ? word.toLowerCase() : word;
  const [from, to] = rule.split("\t");
  const lower = word.toLowerCase();
  if (from.length >= word.length) return undefined;
  if (part === "start") return lower.startsWith(from) ? to + word.slice(from.length) : undefined;
  return lower.endsWith(from) ? word.slice(0, word.length - from.length) + to : undefined;
}

/** `contexts` go from the most particular. The result is undefined if nothing was learnt in any of them. */
export function rewrite(rewrites: Rewrites, word: string, contexts: string[]): string | undefined {
  for (const spelling of [word, word.toLowerCase()]) {
    for (const context of contexts) {
      const exception = own(own(rewrites.exceptions, context), spelling);
      if (exception !== undefined) return exception;
    }
  }
  const context = contexts.find((context) => own(rewrites.rules, keysOf("end", context, "")[0]));
  if (context === undefined) return undefined;

  let candidates: [result: string, chance: number][] = [[word, 1]];
  for (const part of PARTS) {
    const likely = [...chancesOf(rewrites, keysOf(part, context, word))].filter(
      ([rule, chance]) => chance > LEAST_CHANCE || rule === KEEP,
    );
    candidates = candidates.flatMap(([candidate, before]) =>
      likely.flatMap(([rule, chance]): typeof candidates => {
        const result = applied(part, rule, candidate);
        return result === undefined ? [] : [[result, before * chance]];
      }),
    );
  }
  const known = own(rewrites.results, contexts[contexts.length - 1]);
  const scores = candidates.map(
    ([result, chance]) => chance * (1 + KNOWN.factor * (own(known, result) ?? 0) ** KNOWN.power),
  );
  return candidates[scores.indexOf(Math.max(...scores))][0];
}
