/** Which clitics each kind of word takes, and roughly how often. A `+` parts two clitics. */
import type { Entry, Kind } from "./entries.ts";

type Chances = Record<string, number>;

export interface Grammar {
  before: Record<Kind, Chances>;
  after: Record<Kind, Chances>;
}

/** Every way of taking one from each slot. */
function inOrder(...slots: Chances[]): Chances {
  return slots.reduce((done, slot) =>
    Object.fromEntries(
      Object.entries(done).flatMap(([first, a]) =>
        Object.entries(slot).map(([second, b]) => [[first, second].filter(Boolean).join("+"), a * b]),
      ),
    ),
  );
}

const scaled = (chances: Chances, by: number): Chances => inOrder(chances, { "": by });

function grammar(conjunctions: Chances, before: Record<Kind, Chances>, after: Record<Kind, Chances>): Grammar {
  const entries = Object.entries(before).map(([kind, chances]) => [kind, inOrder(conjunctions, chances)]);
  return { before: Object.fromEntries(entries), after };
}

const NONE = { "": 1 };
const CONJUNCTIONS = { "": 0.85, و: 0.12, ف: 0.03 };
const PREPOSITIONS = { "": 0.86, ب: 0.06, ل: 0.07, ك: 0.006 };
const PRONOUNS = {
  ه: 0.38,
  ها: 0.28,
  هم: 0.1,
  نا: 0.05,
  ك: 0.07,
  كم: 0.015,
  هما: 0.015,
  هن: 0.004,
  كما: 0.002,
  كن: 0.001,
};
const POSSESSIVES = { ...PRONOUNS, ي: 0.08 };
const OBJECTS = { ...PRONOUNS, ني: 0.08 };

export const STANDARD = grammar(
  CONJUNCTIONS,
  {
    perfect: { "": 1, ل: 0.004 },
    imperfect: { "": 0.92, س: 0.04, ل: 0.04 },
    imperative: NONE,
    definite: PREPOSITIONS,
    nominal: PREPOSITIONS,
    name: scaled({ ...PREPOSITIONS, "": 3 }, 0.3),
    particle: NONE,
    preposition: { "": 1, ب: 0.01, ل: 0.01 },
  },
  {
    perfect: { "": 0.88, ...scaled(OBJECTS, 0.12) },
    imperfect: { "": 0.86, ...scaled(OBJECTS, 0.14) },
    imperative: { "": 0.8, ...scaled(OBJECTS, 0.2) },
    definite: NONE,
    nominal: { "": 0.8, ...scaled(POSSESSIVES, 0.2) },
    name: NONE,
    particle: NONE,
    preposition: { "": 0.8, ...scaled({ ...POSSESSIVES, ني: 0.002 }, 0.2) },
  },
);

const DIALECT_OBJECTS = { ...OBJECTS, ك: 0.2, ني: 0.15, كو: 0.01, كن: 0.02, هن: 0.02, كي: 0.01, چ: 0.005 };
const DIALECT_POSSESSIVES = { ...POSSESSIVES, ك: 0.2, ي: 0.3, كو: 0.01, كن: 0.02, هن: 0.02 };
const AFTER_DIALECT_VERB = inOrder(
  { "": 0.78, ...scaled(DIALECT_OBJECTS, 0.17), ...scaled(inOrder({ ل: 1 }, DIALECT_POSSESSIVES), 0.05) },
  { "": 0.95, ش: 0.05 },
);

/** The dialects add the progressive ب, the futures ح and ه, negation by ما and ش, indirect objects, and ع for على. */
export const DIALECT = grammar(
  CONJUNCTIONS,
  {
    imperative: NONE,
    name: NONE,
    particle: NONE,
    preposition: NONE,
    perfect: { "": 0.96, ما: 0.025, م: 0.005 },
    imperfect: { "": 0.6, ب: 0.28, ح: 0.03, ه: 0.04, ما: 0.02, م: 0.004, "ما+ب": 0.015, "م+ب": 0.005 },
    definite: { ...PREPOSITIONS, ع: 0.015, ه: 0.01, "ب+ه": 0.003 },
    nominal: PREPOSITIONS,
  },
  {
    ...STANDARD.after,
    perfect: AFTER_DIALECT_VERB,
    imperfect: AFTER_DIALECT_VERB,
    imperative: AFTER_DIALECT_VERB,
    nominal: { "": 0.75, ...scaled(DIALECT_POSSESSIVES, 0.25) },
    preposition: { "": 0.8, ...scaled(DIALECT_POSSESSIVES, 0.2) },
  },
);

/** A token as a word of the lexicon between its clitics. */
export interface Reading {
  before: string;
  entry: Entry;
  /** The word's letters in the token. */
  written: string;
  after: string;
}

export const partsOf = (clitics: string): string[] => (clitics === "" ? [] : clitics.split("+"));
export const spelling = (clitics: string): string => clitics.replaceAll("+", "");
export const tokenOf = ({ before, written, after }: Reading): string => spelling(before) + written + spelling(after);

/** After ل the article loses its ا, and before another ل its own too. */
export const afterProclitics = (before: string, form: string): string =>
  before.endsWith("ل") ? form.replace(/^ال(?=ل)|^ا(?=ل)/, "") : form;
