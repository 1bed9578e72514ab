import { readTranscript } from "../../../src/formats/transcripts/transcript.ts";

const clock = (seconds, mark) => new Date(Math.round(1000 * seconds)).toISOString().slice(11, 23).replace(".", mark);

/** Files of cues that are given as start, end and text. */
export const srt = (...cues) =>
  cues.map(([start, end, text], c) => `${c + 1}\n${clock(start, ",")} --> ${clock(end, ",")}\n${text}\n\n`).join("");
export const vtt = (...cues) =>
  `WEBVTT\n\n${cues.map(([start, end, text]) => `${clock(start, ".")} --> ${clock(end, ".")}\n${text}\n\n`).join("")}`;

/** Whisper's JSON for words that take 0.3 seconds each. A number among them is a pause. */
export function whisper(...items) {
  const words = [];
  let time = 0;
  for (const item of items.flatMap((item) => (typeof item === "string" ? item.split(" ") : item))) {
    if (typeof item === "string") words.push({ word: ` ${item}`, start: time, end: time + 0.3, probability: 0.9 });
    time += typeof item === "string" ? 0.3 : item;
  }
  const text = words.map(({ word }) => word).join("");
  return JSON.stringify({ text, segments: [{ id: 0, seek: 0, start: 0, end: time, text, words }], language: "en" });
}

/** Each phrase of a file as its text, its times and any speaker. */
export function phrasesOf(source, format = "vtt") {
  const { text, phrases } = readTranscript(source, format);
  return phrases.map(({ start, end, startTime, endTime, speaker }) => [
    text.slice(start, end),
    startTime,
    endTime,
    ...(speaker ? [speaker] : []),
  ]);
}
