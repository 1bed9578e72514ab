/** The claims of the AraSeg paper, and whether a study bears them out. */
import type { Condition } from "../../document/conditions.ts";
import { STRATEGIES } from "../plan/systems.ts";
import type { Comparison, Results } from "./results.ts";

const CLAIMS = [
  { claim: "Flat trees beat full trees", system: "flat-orig", against: "full-orig" },
  { claim: "Labels help", system: "flat-orig", against: "flat-none" },
  { claim: "Labels on direct arcs alone help", system: "flat-direct", against: "flat-none" },
  { claim: "The classifier beats the parser", system: "classifier", against: "flat-orig" },
];

/** The claims' pairs; each strategy against the plain classifier; and every other system against flat-orig. */
export function pairsOf(names: string[]): { system: string; against: string }[] {
  const reference = ["flat-orig", "classifier"].find((name) => names.includes(name)) ?? names[0];
  const claimed = CLAIMS.filter(({ system, against }) => names.includes(system) && names.includes(against));
  const rest = names.flatMap((system) => {
    const isStrategy = (STRATEGIES as readonly string[]).includes(system) && names.includes("classifier");
    const against = isStrategy ? "classifier" : reference;
    const known = claimed.some((pair) => [system, against].every((name) => [pair.system, pair.against].includes(name)));
    return known || system === against ? [] : [{ system, against }];
  });
  return [...claimed.map(({ system, against }) => ({ system, against })), ...rest];
}

export type Verdict = "holds" | "unclear" | "reversed";

/** With fewer documents than this, a bootstrap interval is meaningless. */
export const FEWEST_DOCUMENTS = 5;

export function verdictOf({ interval: [low, high] }: Comparison, documents: number): Verdict {
  if (documents < FEWEST_DOCUMENTS) return "unclear";
  return low > 0 ? "holds" : high < 0 ? "reversed" : "unclear";
}

export function comparisonOf(
  { comparisons }: Results,
  { system, against }: { system: string; against: string },
  condition: Condition,
): Comparison | undefined {
  return comparisons.find((own) => own.system === system && own.against === against && own.condition === condition);
}

/** The claims that the study's systems can speak to, with a comparison for each condition. */
export function findingsOf(results: Results) {
  return CLAIMS.flatMap((claim) => {
    const cells = results.conditions.flatMap((condition) => comparisonOf(results, claim, condition) ?? []);
    const judged = cells.map((cell) => ({ ...cell, verdict: verdictOf(cell, results.data.test.documents) }));
    return cells.length > 0 ? [{ ...claim, cells: judged }] : [];
  });
}
