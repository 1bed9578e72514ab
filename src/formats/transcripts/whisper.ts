/**
 * Reads the JSON of Whisper's family:
 *
 *   Whisper, WhisperX, OpenAI's API   { segments: [{ start, end, text, speaker, words: [{ word, start, end }] }] }
 *   whisper.cpp                       { transcription: [{ offsets: { from, to }, text, speaker, tokens }] }
 *   Transformers                      { chunks: [{ text, timestamp: [start, end] }] }
 */
import * as z from "zod";
import { InputError } from "../../errors.ts";
import { type Cue, speakingTime } from "./cues.ts";

const time = z.number().nullish();
const speaker = z.union([z.string(), z.number().transform(String)]).nullish();
const milliseconds = z
  .object({ from: z.number(), to: z.number() })
  .transform(({ from, to }) => ({ start: from / 1000, end: to / 1000 }));

/** WhisperX gives no times for a word that it cannot align, such as a number. */
const word = z.object({ word: z.string().optional(), text: z.string().optional(), start: time, end: time, speaker });
type ListedWord = z.output<typeof word>;

interface RecognisedSegment {
  text: string;
  start: number;
  end?: number | null;
  speaker?: string | null;
  words?: ListedWord[] | null;
  /** Whether someone else speaks next. */
  endsTurn?: boolean;
}

const segment = z.object({ text: z.string(), start: z.number(), end: time, speaker, words: z.array(word).nullish() });

const cppSegment = z
  .object({
    text: z.string(),
    offsets: milliseconds,
    speaker,
    speaker_turn_next: z.boolean().optional(),
    tokens: z.array(z.object({ text: z.string(), offsets: milliseconds.optional() })).optional(),
  })
  .transform(
    ({ text, offsets, speaker, speaker_turn_next, tokens }): RecognisedSegment => ({
      text,
      ...offsets,
      speaker: speaker === "?" ? undefined : speaker,
      words: tokens?.map(({ text, offsets }) => ({ text, ...offsets })),
      endsTurn: speaker_turn_next,
    }),
  );

const chunk = z
  .object({ text: z.string(), timestamp: z.tuple([z.number(), time]), speaker })
  .transform(({ timestamp: [start, end], ...rest }): RecognisedSegment => ({ ...rest, start, end }));

const transcript = z.object({
  segments: z.array(segment).nullish(),
  transcription: z.array(cppSegment).optional(),
  chunks: z.array(chunk).optional(),
  /** OpenAI's API lists the words apart, and gives segments only if asked to. */
  words: z.array(word).nullish(),
  text: z.string().nullish(),
});

/** Python writes these for scores that are no numbers, though JSON has no such words. Strings are matched to skip them. */
const NOT_A_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g;

function parseJson(source: string, file?: string): unknown {
  const valid = /NaN|Infinity/.test(source) ? source.replace(NOT_A_NUMBER, (all, bad) => (bad ? "null" : all)) : source;
  try {
    return JSON.parse(valid);
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, " ");
    const at = /position (\d+)/.exec(cause)?.[1];
    const line = at === undefined ? undefined : valid.slice(0, Number(at)).split("\n").length;
    throw new InputError(`expected a recogniser's JSON: ${cause}`, { file, line });
  }
}

/** How far past the last word the next is looked for. Only marks, and words that the list spells otherwise, lie between. */
const REACH = 40;

function cueOf({ text, start, end, speaker, words }: RecognisedSegment): Cue {
  const startTime = Math.max(start, 0);
  const cue: Cue = { text, startTime, endTime: end ?? startTime + speakingTime(text), words: [], turns: [] };
  if (speaker) cue.turns.push({ at: 0, speaker });
  let read = 0;
  for (const word of words ?? []) {
    const form = (word.word ?? word.text ?? "").trim();
    const distance = form === "" ? -1 : text.slice(read, read + REACH + form.length).indexOf(form);
    // Control tokens, such as whisper.cpp's [_BEG_], are not in the text.
    if (distance < 0) continue;
    const at = read + distance;
    // The marks before a segment's first word are its speaker's too.
    if (word.speaker) cue.turns.push({ at: read === 0 ? 0 : at, speaker: word.speaker });
    read = at + form.length;
    if (word.start != null && word.end != null && word.start >= 0)
      cue.words.push({ start: at, end: read, startTime: word.start, endTime: word.end });
  }
  return cue;
}

/** Gives each word to the last segment that has begun by the word's middle. */
function withWords(segments: RecognisedSegment[], words: ListedWord[]): RecognisedSegment[] {
  const filled = segments.map((segment) => ({ ...segment, words: [] as ListedWord[] }));
  let s = 0;
  for (const word of words) {
    while (filled[s + 1]?.start <= ((word.start ?? 0) + (word.end ?? 0)) / 2) s++;
    filled[s]?.words.push(word);
  }
  return filled;
}

export function readWhisper(source: string, file?: string): Cue[] {
  const value = parseJson(source, file);
  const result = transcript.safeParse(Array.isArray(value) ? { segments: value } : value);
  if (!result.success) {
    const [{ path, message }] = result.error.issues;
    throw new InputError(`expected a recogniser's JSON: ${[path.join("."), message].filter(Boolean).join(": ")}`, {
      file,
    });
  }
  const { transcription, chunks, words, text } = result.data;
  const whole = words && text ? [{ text, start: words[0]?.start ?? 0 }] : undefined;
  const given: RecognisedSegment[] | undefined = result.data.segments ?? transcription ?? chunks ?? whole;
  if (given === undefined)
    throw new InputError('expected a recogniser\'s JSON, with "segments", "transcription" or "chunks"', { file });
  const segments = words && !given.some((segment) => segment.words) ? withWords(given, words) : given;

  // With --max-len, whisper.cpp cuts words into segments, and only a leading space shows where a word begins.
  const cutsWords = transcription?.some(({ text }) => text.startsWith(" "));
  return segments.map((segment, s) => {
    const cue = cueOf(segment);
    if (segments[s - 1]?.endsTurn) cue.turns.unshift({ at: 0 });
    return { ...cue, continuesWord: cutsWords && /^\S/.test(segment.text) };
  });
}
