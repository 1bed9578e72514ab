/** Writes SRT and WebVTT. */
import type { Times } from "../../prose/times.ts";
import { formatTime } from "./timestamps.ts";

export interface Subtitle extends Times {
  /** Its lines. */
  text: string;
  speaker?: string;
}

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const escaped = (text: string): string => text.replace(/[&<>]/g, (character) => ESCAPES[character]);

/** A blank line would end the cue. */
const linesOf = (text: string): string =>
  text
    .split(/[\n\r]+/)
    .filter((line) => line.trim() !== "")
    .join("\n");

function vttCue({ text, speaker, startTime, endTime }: Subtitle): string {
  const voice = speaker === undefined ? "" : `<v ${escaped(speaker.replace(/\s+/g, " "))}>`;
  return `\n${formatTime(startTime, ".")} --> ${formatTime(endTime, ".")}\n${voice}${escaped(linesOf(text))}\n`;
}

/** SRT has no voices and no escapes. An arrow in the text is shortened, since players take its line for times. */
function srtCue({ text, startTime, endTime }: Subtitle, s: number): string {
  const times = `${formatTime(startTime, ",")} --> ${formatTime(endTime, ",")}`;
  return `${s + 1}\n${times}\n${linesOf(text).replace(/--+>/g, "->")}\n\n`;
}

export function formatCues(subtitles: Subtitle[], format: "srt" | "vtt"): string {
  return format === "srt" ? subtitles.map(srtCue).join("") : `WEBVTT\n${subtitles.map(vttCue).join("")}`;
}
