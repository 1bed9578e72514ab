/** Learns the tables of src/model/lexicon/rewriter.ts, on top of those that a model already has. */
import {
  chancesOf,
  KEEP,
  keysOf,
  LOWER,
  own,
  PARTS,
  type Part,
  type Rewrites,
  rewrite,
} from "../../model/lexicon/rewriter.ts";

export interface Pair {
  word: string;
  contexts: string[];
  result: string;
}

/** A word that shares fewer letters than this with its result teaches no rule. */
const LEAST_STEM = 2;
/** A key is kept if it makes the rules that were taken under it this much likelier, in nats. */
const LEAST_GAIN = 2.5;
const LEAST_WORDS = 1000;

export const emptyRewrites = (): Rewrites => ({ exceptions: {}, rules: {}, results: {} });

function set<Value>(table: Record<string, Record<string, Value>>, row: string, key: string, value: Value): void {
  // Any word may be a key, `__proto__` too.
  table[row] = own(table, row) ?? {};
  Object.defineProperty(table[row], key, { value, enumerable: true, writable: true, configurable: true });
}

function longestCommon(a: string, b: string): { inA: number; inB: number; length: number } {
  for (let length = Math.min(a.length, b.length); length > 0; length--) {
    for (let inA = 0; inA + length <= a.length; inA++) {
      const inB = b.indexOf(a.slice(inA, inA + length));
      if (inB >= 0) return { inA, inB, length };
    }
  }
  return { inA: 0, inB: 0, length: 0 };
}

/** The rules around the stem that the two share. One that only adds letters takes in one of the stem, and so stays in its script. */
function rulesOf({ word, result }: Pair): Record<Part, string> | undefined {
  const [a, b] = [word.toLowerCase(), result.toLowerCase()];
  const { inA, inB, length } =
    a === b ? { inA: 0, inB: 0, length: a.length } : longestCommon(a.slice(0, 40), b.slice(0, 40));
  if (length < Math.min(LEAST_STEM, a.length)) return undefined;
  const early = Number(inA === 0 && inB > 0);
  const late = Number(inA + length === a.length && inB + length < b.length);
  return {
    case: result === b ? LOWER : KEEP,
    start: `${a.slice(0, inA + early)}\t${b.slice(0, inB + early)}`,
    end: `${a.slice(inA + length - late)}\t${b.slice(inB + length - late)}`,
  };
}

/** One pair for each word in each context, with its commonest result there. */
function commonest(pairs: Pair[], contextOf: (pair: Pair) => string): Pair[] {
  const counts = new Map<string, number>();
  const best = new Map<string, { pair: Pair; count: number }>();
  for (const pair of pairs) {
    const key = `${contextOf(pair)}\t${pair.word}`;
    const count = (counts.get(`${key}\t${pair.result}`) ?? 0) + 1;
    counts.set(`${key}\t${pair.result}`, count);
    if (count > (best.get(key)?.count ?? 0)) best.set(key, { pair, count });
  }
  return [...best.values()].map(({ pair }) => pair);
}

/** A context that is new to a model, and has few words, is better served by the rules of the more general one. */
function withoutThinContexts({ rules }: Rewrites, pairs: Pair[]): Pair[] {
  const isKnown = (context: string): boolean => own(rules, keysOf("end", context, "")[0]) !== undefined;
  const counts = new Map<string, number>();
  for (const { contexts } of pairs) counts.set(contexts[0], (counts.get(contexts[0]) ?? 0) + 1);
  return pairs.map((pair) => {
    const [first, ...rest] = pair.contexts;
    const isThin = !isKnown(first) && rest.some(isKnown) && (counts.get(first) as number) < LEAST_WORDS;
    return isThin ? { ...pair, contexts: rest } : pair;
  });
}

/** Counts the rules under ever longer keys, and keeps those keys that say something new. */
function learnRules(rewrites: Rewrites, pairs: Pair[]): void {
  const taught = pairs.flatMap((pair) => {
    const rules = rulesOf(pair);
    return rules
      ? pair.contexts.flatMap((context) =>
          PARTS.map((part) => ({ keys: keysOf(part, context, pair.word), rule: rules[part] })),
        )
      : [];
  });
  for (let depth = 0; taught.some(({ keys }) => depth < keys.length); depth++) {
    const groups = new Map<string, { keys: string[]; counts: Map<string, number> }>();
    for (const { keys, rule } of taught.filter(({ keys }) => depth < keys.length)) {
      const group = groups.get(keys[depth]) ?? { keys, counts: new Map() };
      groups.set(keys[depth], group);
      group.counts.set(rule, (group.counts.get(rule) ?? 0) + 1);
    }
    for (const [key, { keys, counts }] of groups) {
      const total = [...counts.values()].reduce((sum, count) => sum + count);
      if (total < 2 && depth > 0) continue;
      const chances = chancesOf(rewrites, keys.slice(0, depth + 1));
      const gain = [...counts].reduce(
        (sum, [rule, count]) => sum + count * Math.log(count / total / ((chances.get(rule) ?? 0) + 0.02)),
        0,
      );
      if (gain < LEAST_GAIN && depth > 0) continue;
      for (const [rule, count] of counts)
        if (count >= total / 300) set(rewrites.rules, key, rule, (own(own(rewrites.rules, key), rule) ?? 0) + count);
    }
  }
}

/** Afterwards, every word of the pairs is rewritten as it mostly was in them. Other words keep what was known. */
export function learnRewrites(rewrites: Rewrites, pairs: Pair[], prefersKnown: boolean): void {
  const general = ({ contexts }: Pair): string => contexts[contexts.length - 1];
  const particular = ({ contexts }: Pair): string => contexts[0];
  const types = commonest(pairs, particular);
  learnRules(rewrites, withoutThinContexts(rewrites, types));
  for (const pair of prefersKnown ? types : []) {
    if (/\p{L}/u.test(pair.result) && !/\p{sc=Han}/u.test(pair.result))
      set(
        rewrites.results,
        general(pair),
        pair.result,
        (own(own(rewrites.results, general(pair)), pair.result) ?? 0) + 1,
      );
  }
  // An exception in lower case serves the other spellings too, so it goes first.
  const lowerFirst = (some: Pair[]): Pair[] =>
    [true, false].flatMap((is) => some.filter(({ word }) => (word === word.toLowerCase()) === is));
  for (const [some, contextOf] of [
    [commonest(pairs, general), general],
    [types, particular],
  ] as const) {
    for (const pair of lowerFirst(some))
      if (rewrite(rewrites, pair.word, pair.contexts) !== pair.result)
        set(rewrites.exceptions, contextOf(pair), pair.word, pair.result);
  }
}
