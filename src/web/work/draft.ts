/** The sentences on the page: the model's boundaries, with the user's on top. */
import type { UserMarks } from "./corrections.ts";
import { type Proposed, type Reading, tokensOf } from "./reading.ts";

export interface Shown extends Omit<Proposed, "score"> {
  /** Missing where the model did not end a sentence. */
  score?: number;
  /** Whether the user ended it. */
  isCut: boolean;
  /** The places within it at which the user took a boundary away. */
  joins: number[];
  /** Whether it ends a paragraph, and so cannot be joined to the next. */
  closes: boolean;
}

/** Of what is known of a whole sentence, that which also holds for a part of it. */
const stillKnown = ({ headings, page, speaker }: Omit<Proposed, "score">) => ({ headings, page, speaker });

/** A proposal, cut at each of the user's boundaries. */
function cut(proposal: Proposed, marks: UserMarks, closes: boolean): Shown[] {
  const parts: Shown[] = [];
  let { from, space, newParagraph, startTime } = proposal;
  let [start, joins] = [0, [] as number[]];
  const tokens = tokensOf(proposal);
  for (const [t, { end, to }] of tokens.entries()) {
    const isLast = t === tokens.length - 1;
    const isCut = marks.get(to) === true;
    if (!isLast && marks.get(to) === false) joins.push(to);
    if (!isLast && !isCut) continue;
    const text = proposal.text.slice(start, end);
    const known = isLast && start === 0 ? proposal : { ...stillKnown(proposal), startTime };
    const ending = isLast ? { score: proposal.score, endTime: proposal.endTime, closes } : { closes: false };
    parts.push({ ...known, ...ending, text, from, to, space, newParagraph, isCut, joins });
    start = tokens[t + 1]?.start;
    [from, space, newParagraph, startTime, joins] = [to, proposal.text.slice(end, start), false, undefined, []];
  }
  return parts;
}

function joined(first: Shown, second: Shown): Shown {
  const { from, space, newParagraph, startTime } = first;
  const { to, score, isCut, closes, endTime } = second;
  const text = first.text + second.space + second.text;
  const joins = [...first.joins, first.to, ...second.joins];
  return { ...stillKnown(first), text, from, to, space, newParagraph, score, isCut, joins, closes, startTime, endTime };
}

export function draft({ proposals, isComplete }: Reading, marks: UserMarks): Shown[] {
  const places = [...marks.keys()].sort((one, other) => other - one);
  const shown: Shown[] = [];
  for (const [p, proposal] of proposals.entries()) {
    const closes = proposals[p + 1]?.newParagraph ?? isComplete;
    const before = places.length;
    while (places[places.length - 1] <= proposal.to) places.pop();
    const parts =
      places.length < before ? cut(proposal, marks, closes) : [{ ...proposal, isCut: false, joins: [], closes }];
    if (!proposal.newParagraph && marks.get(proposal.from) === false) parts[0] = joined(shown.pop() as Shown, parts[0]);
    shown.push(...parts);
  }
  return shown;
}
