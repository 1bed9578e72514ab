/** Reads SRT and WebVTT. One reader takes both, since files are often misnamed, and their blank lines misplaced. */
import { InputError, type Place } from "../../errors.ts";
import type { Times } from "../../prose/times.ts";
import { readCueText } from "./cue-text.ts";
import type { Cue } from "./cues.ts";
import { mergeHighlights, withoutRolling } from "./repeats.ts";
import { parseTime, TIMESTAMP } from "./timestamps.ts";

const TIMING = new RegExp(String.raw`^(${TIMESTAMP})\s*-->\s*(${TIMESTAMP})(?:\s|$)`);
/** Times whose arrow a typist or a word processor has changed. In speech, times of day have no thousandths. */
const MISTYPED_ARROW = /^([\d:]+[.,]\d{3})\s*[-–—]+ ?>\s*([\d:]+[.,]\d{3})/;
const MEANT_AS_TIMING = /^-?\d+:\S*\s*-->/;

function readTiming(line = ""): Times | undefined {
  const match = TIMING.exec(line.replace(MISTYPED_ARROW, "$1 --> $2"));
  return match ? { startTime: parseTime(match[1]), endTime: parseTime(match[2]) } : undefined;
}

const badTiming = (place: Place): InputError =>
  new InputError("expected times such as 00:00:01,000 --> 00:00:02,500", place);

/** Each cue's times and lines, without the header, cue names, notes and styles. */
function readBlocks(written: string[], isVtt: boolean, file?: string): { times: Times; lines: string[] }[] {
  const lines = written.map((line) => line.trim());
  const timings = lines.map(readTiming);
  const blocks: { times: Times; lines: string[] }[] = [];
  let skipping = false;
  lines.forEach((line, i) => {
    const times = timings[i];
    const opensBlock = !lines[i - 1];
    // YouTube pads a cue with a line of one space, and what follows it is speech even if it reads "NOTE".
    const isPadded = i > 1 && written[i - 1] !== "" && timings[i - 2] !== undefined;
    if (opensBlock) skipping = isVtt && !isPadded && /^(WEBVTT|NOTE|STYLE|REGION)(\s|$)/.test(line);
    if (times) {
      blocks.push({ times, lines: [] });
      skipping = false;
      return;
    }
    if (line === "" || skipping) return;
    const isNumber = /^\d+$/.test(line);
    if (timings[i + 1] && (isNumber || (isVtt && opensBlock))) return;
    if (MEANT_AS_TIMING.test(line)) throw badTiming({ file, line: i + 1 });
    const opensCue = opensBlock && isNumber && !isVtt && lines[i + 1] && !timings[i - 2];
    if (opensCue || MEANT_AS_TIMING.test(lines[i + 1] ?? "")) throw badTiming({ file, line: i + 2 });
    if (blocks.length === 0)
      throw new InputError("expected SRT or WebVTT, but found text before any times", { file, line: i + 1 });
    blocks[blocks.length - 1].lines.push(line);
  });
  return blocks;
}

export function readSubtitles(source: string, file?: string): Cue[] {
  const isVtt = /^\s*WEBVTT/.test(source);
  const blocks = readBlocks(source.split(/\r\n?|\n/), isVtt, file);
  return withoutRolling(mergeHighlights(blocks.map(({ times, lines }) => readCueText(lines.join("\n"), times, isVtt))));
}
