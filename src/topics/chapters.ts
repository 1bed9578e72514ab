/** Topics as the chapters of a recording. */
import { InputError } from "../errors.ts";
import { formatCues, type Subtitle } from "../formats/transcripts/write.ts";
import type { Topic } from "./topics.ts";

export const CHAPTER_FORMATS = ["vtt", "chapters"] as const;
export type ChapterFormat = (typeof CHAPTER_FORMATS)[number];

const TITLE_WORDS = 3;
/** The pace of speech, for the last chapter of a transcript that gives only the times at which lines start. */
const CHARACTERS_A_SECOND = 15;

/** The first begins with the recording, and each lasts until the next. A topic with no later time joins the one before. */
function chaptersOf(topics: Topic[]): Subtitle[] {
  if (topics.length > 0 && topics.every(({ startTime }) => startTime === undefined))
    throw new InputError("chapters need times: give subtitles, or lines that begin with a time such as [01:02]");
  const chapters: Subtitle[] = [];
  for (const { keywords, text, startTime = 0, endTime = startTime + text.length / CHARACTERS_A_SECOND } of topics) {
    const last = chapters.at(-1);
    if (last && Math.floor(startTime) <= Math.floor(last.startTime)) {
      last.endTime = Math.max(last.endTime, endTime);
      continue;
    }
    if (last) last.endTime = startTime;
    const title = keywords.slice(0, TITLE_WORDS).join(", ") || `Topic ${chapters.length + 1}`;
    chapters.push({ text: title, startTime: last ? startTime : 0, endTime });
  }
  return chapters;
}

/** MM:SS, or H:MM:SS from an hour on. */
function clock(time: number): string {
  const [hours, ...rest] = [time / 3600, (time / 60) % 60, time % 60].map(Math.floor);
  return (hours > 0 ? `${hours}:` : "") + rest.map((part) => String(part).padStart(2, "0")).join(":");
}

/** Writes timed topics as WebVTT, or as the lines `MM:SS title` that video sites read. Titles are made of keywords. */
export function formatChapters(topics: Topic[], format: ChapterFormat = "chapters"): string {
  const chapters = chaptersOf(topics);
  if (format === "vtt") return formatCues(chapters, "vtt");
  return chapters.map(({ startTime, text }) => `${clock(startTime)} ${text}\n`).join("");
}
