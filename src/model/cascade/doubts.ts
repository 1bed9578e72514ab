/** Which arcs a network is unsure of, and what a larger network's opinion of each is worth. */
import { isPauseShape, isWordShape, UNSPACED_SHAPE } from "../../text/forms.ts";
import type { Sequence } from "../network/sequence.ts";
import type { CascadeStage } from "./file.ts";
import type { Doubt } from "./runs.ts";

export const SCRIPTS = ["arabic", "latin", "unspaced", "other"] as const;
export type Script = (typeof SCRIPTS)[number];
/**
 * After a mark, doubt is mostly the text's own, and a larger network shares it. After a word it mostly settles it.
 * `unpunctuated` is after a word in a text with hardly a mark, and `clause` is for the `commas` option.
 */
export const GAP_KINDS = ["mark", "word", "unpunctuated", "clause"] as const;
export type GapKind = (typeof GAP_KINDS)[number];

/** A text is unpunctuated if it has this many tokens for each stop or comma inside it. */
const TOKENS_A_PAUSE = 60;
/** Arabic must be this much longer. Nearly every Arabic message has a doubt and no mark, and would wait for the largest network. */
const ARABIC_MESSAGE = 36;

/** The script of the nearest word that ends at token `t` or before. */
function scriptAt({ tokens }: Sequence, t: number): Script {
  for (let at = t; at >= Math.max(t - 8, 0); at--) {
    const { shape, letters } = tokens[at];
    if (shape === UNSPACED_SHAPE) return "unspaced";
    if (!isWordShape(shape) || letters < "A") continue;
    return /^\p{sc=Arabic}/u.test(letters) ? "arabic" : /^\p{sc=Latin}/u.test(letters) ? "latin" : "other";
  }
  return "latin";
}

/** An arc's kind and script. Arc `2 * t` ends a sentence with token `t`, and the next one ends a clause. */
export function arcClassifier(sequence: Sequence): (arc: number) => [GapKind, Script] {
  let pauses: number | undefined;
  return (arc) => {
    const { tokens } = sequence;
    const script = scriptAt(sequence, arc >> 1);
    if (arc % 2 === 1) return ["clause", "unspaced"];
    if (!isWordShape(tokens[arc >> 1].shape)) return ["mark", script];
    pauses ??= tokens.slice(0, -1).filter(({ shape }) => isPauseShape(shape)).length;
    return [
      tokens.length > TOKENS_A_PAUSE * pauses + (script === "arabic" ? ARABIC_MESSAGE : 0) ? "unpunctuated" : "word",
      script,
    ];
  };
}

export interface OpenArcs {
  /** The tokens whose arcs may be scored again. */
  from: number;
  to: number;
  /** How far an arc's logit is from its threshold's. Infinity closes the arc. */
  distanceOf(arc: number): number;
}

/** Farther than this from the threshold's logit, hardly any arc is overturned. */
export const CERTAIN = 6;

export function findDoubts(sequence: Sequence, open: OpenArcs, { arcs }: CascadeStage, context: number): Doubt[] {
  const doubts: Doubt[] = [];
  const classOf = arcClassifier(sequence);
  for (let arc = 2 * open.from; arc < 2 * open.to; arc++) {
    const distance = open.distanceOf(arc);
    if (distance >= CERTAIN) continue;
    const [kind, script] = classOf(arc);
    const own = arcs[kind]?.[script];
    if (own === undefined) continue;
    const after = sequence.last[arc >> 1] + 1;
    doubts.push({
      arc,
      shares: own.shares,
      worth: own.pieces * Math.exp(-distance / own.fade),
      start: Math.max(after - context - 1, 0),
      end: Math.min(after + context, sequence.pieces.length),
    });
  }
  return doubts;
}
