/** A recogniser's or a subtitler's file as running text, with the time and the speaker of each stretch of it. */
import { isUnspaced } from "../../document/assemble.ts";
import { unwrap } from "../../document/unwrap.ts";
import { InputError } from "../../errors.ts";
import type { TranscriptFormat } from "../../options.ts";
import { firstIndex } from "../../prose/prose.ts";
import { type TimedRange, type Times, timesOf } from "../../prose/times.ts";
import { type Cue, type TextRange, type Turn, timedRanges, trimmed, withValidTimes } from "./cues.ts";
import { soundsIn, withTurns } from "./labels.ts";
import { readSubtitles } from "./subtitles.ts";
import { readWhisper } from "./whisper.ts";

/** The least that the file gives times for: a word, or else a cue. */
export interface Phrase extends TimedRange {
  speaker?: string;
}

/** Something that is heard and not said, as the file wrote it: `[Music]`. */
export interface Sound extends Times {
  text: string;
  /** Where in the text that was said it comes. */
  at: number;
}

export interface Transcript {
  /** What was said. A new speaker or a long silence opens a paragraph. */
  text: string;
  phrases: Phrase[];
  sounds: Sound[];
}

const LONGEST_TRANSCRIPT = 200_000_000;
/** In seconds. No sentence goes on across a silence this long. */
const LONG_SILENCE = 3;
/** Marks that belong to the word before them, whatever their own times. */
const CLOSING_MARKS = /^[.,?!،؟。，？！]+$/;

/** A phrase or a sound, before it is laid out. */
interface CuePart extends Times {
  text: string;
  /** What parts it from the one before: nothing, white space, or the end of a line or of a cue. */
  gap: "none" | "space" | "line";
  isSound: boolean;
}

/** Cuts a cue wherever its times, its speaker or the kind of its text change. */
function* partsOf(cue: Cue): Generator<CuePart | Turn> {
  const { text } = cue;
  const timed = timedRanges(cue);
  const sounds = soundsIn(text);
  const soundAt = (at: number): TextRange | undefined => {
    const sound: TextRange | undefined = sounds[firstIndex(sounds, ({ end }) => end > at)];
    return sound?.start <= at ? sound : undefined;
  };
  const turns = new Map(cue.turns.map((turn) => [turn.at, turn]));
  const edges = [...turns.keys(), ...[...timed, ...sounds].flatMap(({ start, end }) => [start, end])];
  const cuts = [...new Set(edges)].filter((at) => (soundAt(at)?.start ?? at) === at).sort((a, b) => a - b);
  let read: number | undefined;
  for (const [c, at] of cuts.entries()) {
    const { start, end } = trimmed(text, at, cuts[c + 1] ?? text.length);
    const turn = turns.get(at);
    if (turn) yield turn;
    if (start === end) continue;
    const space = read === undefined ? (cue.continuesWord ? "" : "\n") : text.slice(read, start);
    yield {
      text: unwrap(text.slice(start, end)),
      ...timesOf(
        timed.slice(
          firstIndex(timed, (range) => range.end > start),
          firstIndex(timed, (range) => range.start >= end),
        ),
        start,
        end,
      ),
      gap: space === "" ? "none" : space.includes("\n") ? "line" : "space",
      isSound: soundAt(start) !== undefined,
    };
    read = end;
  }
}

function layOut(cues: Cue[]): Transcript {
  const unspaced = isUnspaced(cues.map(({ text }) => text).join(""));
  const pieces: string[] = [];
  const phrases: Phrase[] = [];
  const sounds: Sound[] = [];
  let speaker: string | undefined;
  let changesSpeaker = false;
  let followsSound = false;
  for (const cue of cues) {
    for (const part of partsOf(cue)) {
      if ("at" in part) {
        changesSpeaker ||= part.speaker === undefined || part.speaker !== speaker;
        speaker = part.speaker;
        continue;
      }
      const { text, startTime, endTime, gap } = part;
      if (part.isSound) {
        sounds.push({ text, at: phrases.at(-1)?.end ?? 0, startTime, endTime });
        followsSound = true;
        continue;
      }
      const last = phrases.at(-1);
      if (last) {
        // Times that jump back are of another recording, or of a cue that is out of place.
        const silence = Math.max(startTime - last.endTime, last.startTime - startTime);
        const isClosed = (gap === "none" && !followsSound) || CLOSING_MARKS.test(text);
        const joinsLatin = /^[\p{sc=Latin}\d]{2}/u.test(pieces[pieces.length - 1].slice(-1) + text[0]);
        if (changesSpeaker || (silence >= LONG_SILENCE && !CLOSING_MARKS.test(text))) pieces.push("\n\n");
        else pieces.push(isClosed || (unspaced && gap !== "space" && !joinsLatin) ? "" : " ");
      }
      const start = last ? last.end + pieces[pieces.length - 1].length : 0;
      pieces.push(text);
      phrases.push({ start, end: start + text.length, startTime, endTime, speaker });
      changesSpeaker = followsSound = false;
    }
  }
  return { text: pieces.join(""), phrases, sounds };
}

/** Reads the text of a file. SRT and WebVTT are told apart by what they hold. */
export function readTranscript(source: string, format: TranscriptFormat, file?: string): Transcript {
  if (typeof source !== "string") throw new InputError("expected the text of a transcript's file");
  if (source.length > LONGEST_TRANSCRIPT)
    throw new InputError(`the transcript is longer than the limit of ${LONGEST_TRANSCRIPT} characters`, { file });
  const cues = (format === "whisper" ? readWhisper : readSubtitles)(source.replace(/^\ufeff/, ""), file);
  return layOut(withTurns(cues.filter(({ text }) => text.trim() !== "")).map(withValidTimes));
}
