/** Subtitles whose cues follow a transcript's sentences and clauses. */
import stringWidth from "string-width";
import { proseOf } from "../formats/transcripts/prose.ts";
import { readTranscript } from "../formats/transcripts/transcript.ts";
import { formatCues, type Subtitle } from "../formats/transcripts/write.ts";
import { checkOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { modelOf } from "../pipeline/model-source.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { contextOf, firstIndex } from "../prose/prose.ts";
import type { Times } from "../prose/times.ts";
import { collect } from "../runtime/streams.ts";
import { cutIntoCues, type TimedWord } from "./cuts.ts";
import { type SubtitleOptions, subtitleOptions } from "./options.ts";
import { wordsOf } from "./words.ts";

/** What broadcasters' guides allow. */
const LINE_LENGTH = 42;
/** In seconds. A briefer cue stays this long, if the next leaves it room. */
const SHORTEST_CUE = 0.3;

/** SRT has no voices, so a new speaker's name is written as WhisperX writes it. No cue should end with it. */
function nameBefore({ startTime }: TimedWord, speaker: string): TimedWord {
  const name = `[${speaker}]:`;
  return { shown: `${name} `, width: stringWidth(name), cutCost: 20, startTime, endTime: startTime };
}

function subtitleOf(lines: TimedWord[][], speaker?: string): Subtitle {
  const words = lines.flat();
  const text = lines.map((line) => line.reduce((all, { shown }) => all + shown, "").trimEnd()).join("\n");
  return { text, speaker, startTime: words[0].startTime, endTime: Math.max(...words.map(({ endTime }) => endTime)) };
}

/** Players sort cues by their starts, so no two may start at once. Each must also end after it starts. */
function playable(cues: Subtitle[]): Subtitle[] {
  const sorted = cues.toSorted((a, b) => a.startTime - b.startTime);
  const starts: number[] = [];
  for (const { startTime } of sorted) starts.push(Math.max(startTime, (starts.at(-1) ?? -1) + 0.001));
  return sorted.map((cue, c) => {
    const earliestEnd = Math.min(starts[c] + SHORTEST_CUE, starts[c + 1] ?? Infinity);
    return { ...cue, startTime: starts[c], endTime: Math.max(cue.endTime, earliestEnd) };
  });
}

/** The text of an SRT or WebVTT file for a transcript. A `model` replaces the bundled one. */
export async function subtitles(source: string, given: SubtitleOptions & { model?: Model }): Promise<string> {
  const { model, ...rest } = given ?? {};
  const { from, to, lineLength = LINE_LENGTH, ...options } = checkOptions(subtitleOptions, rest);
  const transcript = readTranscript(source, from);
  const prose = proseOf(transcript);
  const pipeline = (await modelOf(model)) as Pipeline;
  const sentences = await collect(pipeline.settle(prose, { ...options, signal: given.signal }));

  const { sounds } = transcript;
  const cues: Subtitle[] = [...sounds];
  let named: string | undefined;
  for (const { text, start, logits, origin } of sentences) {
    const { speaker, punctuated = text } = origin.context ?? {};
    // A sound has a cue of its own, so it parts the words around it.
    const runs: TimedWord[][] = [];
    let soundsBefore = -1;
    for (const word of wordsOf(text, punctuated, logits)) {
      const count = firstIndex(sounds, ({ at }) => at > start + word.start);
      if (count > soundsBefore) runs.push([]);
      soundsBefore = count;
      runs[runs.length - 1].push({
        ...word,
        ...(contextOf(prose.stretches, start + word.start, start + word.end) as Times),
      });
    }
    for (const words of runs) {
      if (to === "srt" && speaker !== undefined && speaker !== named) words.unshift(nameBefore(words[0], speaker));
      named = speaker;
      for (const lines of cutIntoCues(words, lineLength)) cues.push(subtitleOf(lines, speaker));
    }
  }
  return formatCues(playable(cues), to);
}
