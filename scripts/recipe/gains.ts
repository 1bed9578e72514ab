/** What a larger model adds to the logits so far, for each kind of arc and each script. */
import { isChineseComma } from "../../src/document/commas.ts";
import { arcClassifier, CERTAIN, type GapKind, type Script } from "../../src/model/cascade/doubts.ts";
import { nearUnspaced } from "../../src/model/network/sequence.ts";
import { type Gap, labelledGaps, least, logLoss, range } from "./calibrate.ts";
import { type DevBlock, type DevSet, openTokens } from "./development.ts";
import type { LogitsOf } from "./simulation.ts";

export interface Gain {
  model: string;
  kind: GapKind;
  script: Script;
  shares: [number, number];
  /** The errors that a doubt at the threshold is expected to mend, and the distance over which that falls by a factor e. */
  errors: number;
  fade: number;
}

/** Shares are drawn towards these, which decides where there are few labels or none. */
const USUAL_SHARES = [0.3, 0.7];
const PULL = 0.05;

function bestShares(gaps: Gap[], soFar: LogitsOf, model: string): [number, number] {
  const pairs = range(0, 0.8, 0.1).flatMap((kept) =>
    range(0.3, 1, 0.1).map((added): [number, number] => [kept, added]),
  );
  return least(pairs, ([kept, added]) => {
    const pull = PULL * ((kept - USUAL_SHARES[0]) ** 2 + (added - USUAL_SHARES[1]) ** 2);
    return pull + logLoss(gaps, ({ block, arc }) => kept * soFar(block)[arc] + added * block.logits[model][arc]);
  });
}

/**
 * Where the mixed logit overturns a decision, its own probability says how likely that mends an error rather than makes
 * one. So this needs no labels, and is much steadier than counting the few errors of a small set.
 */
function fitDecay(changes: [before: number, after: number][]): Pick<Gain, "errors" | "fade"> {
  const doubts = changes.map(([before, after]) => ({
    distance: Math.abs(before),
    gain: before * after < 0 ? Math.tanh(Math.abs(after) / 2) : 0,
  }));
  // One made-up doubt keeps a kind that has few from being worth nothing.
  doubts.push({ distance: 1, gain: 0.1 });
  const total = doubts.reduce((sum, { gain }) => sum + gain, 0);
  const errorsAt = (fade: number): number =>
    total / doubts.reduce((sum, own) => sum + Math.exp(-own.distance / fade), 0);
  // This is the negative log likelihood of a Poisson regression.
  const fade = least(range(0.5, 2.5, 0.1), (by) =>
    doubts.reduce((sum, { distance, gain }) => sum + (gain * distance) / by, -total * Math.log(errorsAt(by))),
  );
  return { errors: errorsAt(fade), fade };
}

type Arc = Pick<Gap, "block" | "arc">;

function openArcs(block: DevBlock): Arc[] {
  const { sequence } = block;
  const hasClause = (t: number): boolean => isChineseComma(sequence.forms[t]) && nearUnspaced(sequence, t);
  return openTokens(block).flatMap((t) => (hasClause(t) ? [2 * t, 2 * t + 1] : [2 * t]).map((arc) => ({ block, arc })));
}

/** Gives a function that fits the gain of one kind and script, or finds that the sets have none of it. */
export function gainFitter(sets: DevSet[]) {
  const blocks = sets.flatMap((set) => set.blocks);
  const classifiers = new Map(blocks.map((block) => [block, arcClassifier(block.sequence)]));
  const byClass = <Item extends Arc>(items: Item[]): Map<string, Item[]> => {
    const groups = new Map<string, Item[]>();
    for (const item of items) {
      const key = String(classifiers.get(item.block)?.(item.arc));
      if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
    return groups;
  };
  const [arcs, labelled] = [byClass(blocks.flatMap(openArcs)), byClass(labelledGaps(sets))];

  return (model: string, kind: GapKind, script: Script, soFar: LogitsOf): Gain | undefined => {
    const key = String([kind, script]);
    const isDoubt = ({ block, arc }: Arc): boolean => Math.abs(soFar(block)[arc]) < CERTAIN;
    if (!arcs.has(key)) return undefined;
    const shares = bestShares(labelled.get(key)?.filter(isDoubt) ?? [], soFar, model);
    const changes = (arcs.get(key) ?? []).filter(isDoubt).map(({ block, arc }): [number, number] => {
      const before = soFar(block)[arc];
      return [before, shares[0] * before + shares[1] * block.logits[model][arc]];
    });
    return { model, kind, script, shares, ...fitDecay(changes) };
  };
}
