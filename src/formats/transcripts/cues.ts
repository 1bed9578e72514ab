/** What every transcript format is read into: cues, whose words may have times of their own. */
import type { TimedRange, Times } from "../../prose/times.ts";

export interface TextRange {
  start: number;
  end: number;
}

/** A speaker begins at this offset. A change may be marked without a name. */
export interface Turn {
  at: number;
  speaker?: string;
}

/** A subtitle without its markup, or a recogniser's segment. Offsets count in its `text`. */
export interface Cue extends Times {
  text: string;
  /** The words that the file gives times for, in order. */
  words: TimedRange[];
  turns: Turn[];
  /** Whether it goes on with the last word of the cue before it. */
  continuesWord?: boolean;
}

const SECONDS_A_CHARACTER = 0.07;

/** About how long a text takes to say, without haste. A digit, or a character that is a syllable, is as three letters. */
export function speakingTime(text: string): number {
  const syllables = text.match(/[\d\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu)?.length ?? 0;
  return 0.2 + SECONDS_A_CHARACTER * (text.length + 2 * syllables);
}

/** A range without the white space at its ends. If it has nothing else, it comes back empty. */
export function trimmed(text: string, start: number, end: number): TextRange {
  const slice = text.slice(start, end);
  const first = end - slice.trimStart().length;
  return { start: first, end: first + slice.trim().length };
}

/** Spaces in place of a text, so that it is not read and no offset moves. */
export const blank = (text: string): string => " ".repeat(text.length);

/** Timed ranges that cover a cue's text. Words without times share out what lies between their neighbours. */
export function timedRanges({ text, words, startTime, endTime }: Cue): TimedRange[] {
  const ranges: TimedRange[] = [];
  const add = (start: number, end: number, from: number, to: number): void => {
    const range = trimmed(text, start, end);
    if (range.end > range.start) ranges.push({ ...range, startTime: from, endTime: Math.max(from, to) });
  };
  let [at, time] = [0, Math.min(startTime, words[0]?.startTime ?? startTime)];
  for (const word of words) {
    add(at, word.start, time, word.startTime);
    add(word.start, word.end, word.startTime, word.endTime);
    [at, time] = [word.end, Math.max(word.startTime, word.endTime)];
  }
  // A recogniser may leave a word's punctuation out of it, and a silence may follow.
  const isSpoken = words.length === 0 || /[\p{L}\p{N}]/u.test(text.slice(at));
  add(at, text.length, time, isSpoken ? endTime : time);
  return ranges;
}

/**
 * A cue that ends before it starts lasts as long as its words would take. And a caption may stay on the screen while
 * the next is said, so unless someone else speaks then, it ends where the next begins.
 */
export function withValidTimes(cue: Cue, c: number, cues: Cue[]): Cue {
  const next: Cue | undefined = cues[c + 1];
  const isReversed = cue.endTime < cue.startTime;
  const endTime = isReversed ? cue.startTime + speakingTime(cue.text.trim()) : cue.endTime;
  const isCutShort =
    next?.startTime > cue.startTime && (isReversed || (next.turns.length === 0 && next.endTime >= endTime));
  return { ...cue, endTime: isCutShort ? Math.min(endTime, next.startTime) : endTime };
}
