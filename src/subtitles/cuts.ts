/** Cuts a sentence into cues of one or two lines, at the least cost over all of it. */
import type { Times } from "../prose/times.ts";
import type { SubtitleWord } from "./words.ts";

export type TimedWord = Pick<SubtitleWord, "shown" | "width" | "cutCost"> & Times;

/** Costs, on the scale of a word's `cutCost`. */
const CUE_COST = 3;
/** A line break parts words less than the end of a cue does. */
const LINE_BREAK_SHARE = 0.6;
/** For lines whose lengths differ by a whole line, and for a cue with next to nothing in it. */
const UNEVEN_COST = 3;
const SHORT_COST = 8;
/** For two lines that break inside a clause, though a clause ends within them. */
const STRADDLING_COST = 3;
/** For each second that a cue stays past the longest that subtitlers allow. */
const LINGERING_COST = 4;
const LONGEST_CUE = 7;

/** Each cue as its lines, and each line as its words. Only a line of one word is ever longer than `lineLength`. */
export function cutIntoCues(words: TimedWord[], lineLength: number): TimedWord[][][] {
  const columns = [0];
  for (const { width, shown } of words) columns.push(columns[columns.length - 1] + width + Number(shown.endsWith(" ")));
  const widthOf = (first: number, end: number): number => columns[end - 1] - columns[first] + words[end - 1].width;
  const fits = (first: number, end: number): boolean => end === first + 1 || widthOf(first, end) <= lineLength;

  /** The best place for a cue's second line to begin, which is `end` if one line holds it all. */
  function lineBreak(first: number, end: number): { at: number; cost: number } {
    if (fits(first, end))
      return { at: end, cost: SHORT_COST * Math.max(0, 1 - (2 * widthOf(first, end)) / lineLength) };
    const holdsClauseEnd = words.slice(first, end - 1).some(({ cutCost }) => cutCost === 0);
    let best = { at: end, cost: Infinity };
    for (let at = end - 1; at > first && fits(at, end); at--) {
      if (!fits(first, at)) continue;
      const unevenness = Math.abs(widthOf(first, at) - widthOf(at, end)) / lineLength;
      const { cutCost } = words[at - 1];
      const straddling = holdsClauseEnd && cutCost > 0 ? STRADDLING_COST : 0;
      const cost = LINE_BREAK_SHARE * cutCost + UNEVEN_COST * unevenness + straddling;
      if (cost < best.cost) best = { at, cost };
    }
    return best;
  }

  // best[end] is the cheapest way to show the words before `end`, and says where its last cue and line begin.
  const best = [{ cost: 0, first: 0, at: 0 }];
  for (let end = 1; end <= words.length; end++) {
    best.push({ cost: Infinity, first: end - 1, at: end });
    for (let first = end - 1; first >= 0; first--) {
      const { at, cost: layout } = lineBreak(first, end);
      if (layout === Infinity) break;
      const lingering = Math.max(0, words[end - 1].startTime - words[first].startTime - LONGEST_CUE);
      const cost = best[first].cost + CUE_COST + layout + LINGERING_COST * lingering + words[end - 1].cutCost;
      if (cost < best[end].cost) best[end] = { cost, first, at };
    }
  }
  const cues: TimedWord[][][] = [];
  for (let end = words.length; end > 0; end = best[end].first) {
    const { first, at } = best[end];
    cues.push([words.slice(first, at), words.slice(at, end)].filter((line) => line.length > 0));
  }
  return cues.reverse();
}
