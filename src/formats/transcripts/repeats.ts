/** Subtitles that show the same words in several cues. Each word is kept once, with the time at which it is said. */
import type { StyledCue } from "./cue-text.ts";
import { blank, type Cue } from "./cues.ts";

/** In seconds: a cue this short cannot be read, and a gap this short cannot be seen. */
const INSTANT = 0.1;

const follows = (cue: Cue, previous: Cue): boolean => cue.startTime - previous.endTime < INSTANT;

/** Whisper's `--highlight_words` writes a subtitle once for each word, which is underlined, and once for each pause. */
export function mergeHighlights(cues: StyledCue[]): Cue[] {
  const runs: StyledCue[][] = [];
  let highlighted = -1;
  for (const cue of cues) {
    const run = runs.at(-1);
    const previous = run?.[run.length - 1];
    const advances = cue.highlight === undefined || cue.highlight.start > highlighted;
    if (run && previous?.text === cue.text && follows(cue, previous) && advances) run.push(cue);
    else {
      runs.push([cue]);
      highlighted = -1;
    }
    highlighted = cue.highlight?.start ?? highlighted;
  }
  return runs.flatMap((run) => {
    const words = run.flatMap(({ highlight, startTime, endTime }) =>
      highlight ? { ...highlight, startTime, endTime } : [],
    );
    return words.length < 2 ? run : { ...run[0], endTime: run[run.length - 1].endTime, words };
  });
}

const linesOf = ({ text }: Cue): string[] => text.split("\n").flatMap((line) => line.trim().replace(/\s+/g, " ") || []);

/** The most lines that roll-up captions show at once. */
const TALLEST = 4;

/** How many of a cue's first lines the cue before it ended with. */
function carriedOver(cue: Cue, previous: Cue): number {
  if (!follows(cue, previous)) return 0;
  const [before, lines] = [linesOf(previous), linesOf(cue)];
  // A cue brings one new line, even if it says the same again, unless it only holds the old ones still.
  const bringsLine = cue.words.length > 0 || (lines.length > 1 && cue.endTime - cue.startTime >= INSTANT);
  let count = Math.min(before.length, lines.length - Number(bringsLine), TALLEST);
  while (count > 0 && before.slice(-count).join("\n") !== lines.slice(0, count).join("\n")) count--;
  return Math.max(count, 0);
}

/** In rolling captions nearly every cue carries a line over. In others, a line may be said twice now and then. */
const ROLLING_SHARE = 0.3;

/** YouTube's and broadcasters' captions roll: each line is shown again above the next. */
export function withoutRolling(cues: Cue[]): Cue[] {
  const carried = cues.map((cue, c) => (c > 0 ? carriedOver(cue, cues[c - 1]) : 0));
  const rolls = (cue: Cue, c: number): boolean =>
    carried[c] > 0 && (carried[c] < linesOf(cue).length || cue.endTime - cue.startTime < INSTANT);
  const isStamped = cues.some((cue, c) => cue.words.length > 0 && c + 1 < cues.length && carried[c + 1] > 0);
  if (!isStamped && cues.filter(rolls).length < ROLLING_SHARE * cues.length) return cues;
  return cues.map((cue, c) => {
    if (carried[c] === 0) return cue;
    return { ...cue, text: cue.text.replace(new RegExp(String.raw`^(?:\s*\S[^\n]*){${carried[c]}}`), blank) };
  });
}
