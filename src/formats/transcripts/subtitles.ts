import { decodeHTMLStrict } from "entities";
import { documentOfTexts, newSentence } from "../../document/assemble.ts";
import type { Span } from "../../document/document.ts";
import { InputError, type Place } from "../../errors.ts";
import type { Lines } from "../io/lines.ts";

/** In seconds. */
export interface Times {
  startTime: number;
  endTime: number;
}

/** One subtitle, without its markup, as a span of the transcript's text. */
export interface Cue extends Span, Times {
  speaker?: string;
}

/** What was said, as running text. A change of speaker opens a paragraph. */
export interface Transcript {
  text: string;
  cues: Cue[];
}

const MAX_TRANSCRIPT_LINES = 2_000_000;

const TIME = String.raw`(?:(\d+):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,3}))?`;
const TIMING = new RegExp(String.raw`^${TIME}\s*-->\s*${TIME}(?:\s|$)`);
const MARKUP = /<\/?(?:[biucv]|font|lang|ruby|span)(?:[.\s][^<>]*)?>|<[\d:]+\.\d+>|<rt>[^<]*<\/rt>|\{\\[^{}]*\}/gi;
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/i;

function readTimes(line: string, place: Place): Times {
  const match = TIMING.exec(line);
  if (!match) throw new InputError("expected times such as 00:00:01,000 --> 00:00:02,500", place);
  const seconds = ([h = "0", m, s, fraction = ""]: string[]): number =>
    (((Number(h) * 60 + Number(m)) * 60 + Number(s)) * 1000 + Number(fraction.padEnd(3, "0"))) / 1000;
  const times = { startTime: seconds(match.slice(1, 5)), endTime: seconds(match.slice(5)) };
  if (times.endTime < times.startTime) throw new InputError("the subtitle ends before it starts", place);
  return times;
}

/** Each cue's times and lines, without the header, cue names, notes and styles. */
function readCues(lines: string[], file?: string): (Times & { lines: string[] })[] {
  const vtt = lines.find(Boolean)?.startsWith("WEBVTT");
  const cues: (Times & { lines: string[] })[] = [];
  const isTiming = (line = ""): boolean => /^[\d:.,\s]{4,40}[-–—]+ ?>/.test(line);
  let skipping = false;
  lines.forEach((line, i) => {
    const place = { file, line: i + 1 };
    const opensBlock = !lines[i - 1];
    if (opensBlock) skipping = Boolean(vtt) && /^(WEBVTT|NOTE|STYLE|REGION)(\s|$)/.test(line);
    if (isTiming(line)) {
      cues.push({ ...readTimes(line, place), lines: [] });
      skipping = false;
      return;
    }
    const isName = isTiming(lines[i + 1]) && ((vtt && opensBlock) || /^\d+$/.test(line));
    if (line === "" || skipping || isName) return;
    if (cues.length === 0) throw new InputError("expected SRT or WebVTT, but found text before any times", place);
    if (opensBlock && line.includes("-->")) readTimes(line, place);
    if (opensBlock && !vtt && /^\d+$/.test(line) && lines[i + 1]) readTimes(lines[i + 1], { file, line: i + 2 });
    cues[cues.length - 1].lines.push(line);
  });
  return cues;
}

/** Reads SRT or WebVTT. */
export async function readTranscript(source: Lines, file?: string): Promise<Transcript> {
  const lines: string[] = [];
  for await (const batch of source) {
    for (const line of batch) lines.push(line.trim());
    if (lines.length > MAX_TRANSCRIPT_LINES) {
      throw new InputError(`the transcript is longer than the limit of ${MAX_TRANSCRIPT_LINES} lines`, { file });
    }
  }
  // Captions with a time for each word roll: each cue shows the last line of the one before it again.
  const rolling = lines.some((line) => /<[\d:.]+><c>/.test(line));
  const cues: Omit<Cue, "start" | "end">[] = [];
  let shown: string | undefined;
  for (const { lines: written, ...times } of readCues(lines, file)) {
    let opens = true;
    for (const [i, line] of written.entries()) {
      const speaker = VOICE.exec(line)?.[1].trim();
      const text = decodeHTMLStrict(line.replace(MARKUP, "")).trim();
      if (text === "" || (rolling && i === 0 && text === shown)) continue;
      shown = text;
      const last = cues[cues.length - 1];
      if (opens || (speaker && speaker !== last.speaker)) cues.push({ text, ...times, ...(speaker && { speaker }) });
      else last.text += ` ${text}`;
      opens = false;
    }
  }
  let speaking: string | undefined;
  const pieces = cues.map(({ text, speaker = speaking }) => {
    const newParagraph = speaker !== speaking;
    speaking = speaker;
    return newSentence({ text, newParagraph });
  });
  const { text } = documentOfTexts(pieces);
  return { text, cues: cues.map((cue, i) => ({ ...cue, start: pieces[i].start, end: pieces[i].end })) };
}

/** When a span of a transcript's text is said. Inside a cue, time is shared out evenly among its characters. */
export function timesOf({ cues }: Transcript, { start, end }: Pick<Span, "start" | "end">): Times {
  function timeAt(offset: number, character: number): number {
    let [low, high] = [0, cues.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cues[middle].end > character) high = middle;
      else low = middle + 1;
    }
    const cue = cues[low];
    const share = Math.min(1, Math.max(0, (offset - cue.start) / (cue.end - cue.start)));
    return Math.round(1000 * (cue.startTime + share * (cue.endTime - cue.startTime))) / 1000;
  }
  const startTime = timeAt(start, start);
  return { startTime, endTime: Math.max(startTime, timeAt(end, end - 1)) };
}
