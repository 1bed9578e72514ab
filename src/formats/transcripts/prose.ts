/** A transcript as prose. Its source is the text that was said, so offsets count in that, and not in the file. */

import type { TranscriptFormat } from "../../options.ts";
import { MUST, type Prose } from "../../prose/prose.ts";
import { ProseWriter } from "../../prose/writer.ts";
import { speakingTime } from "./cues.ts";
import { type Phrase, readTranscript, type Transcript } from "./transcript.ts";

/**
 * In seconds. A longer pause is evidence of a boundary: the odds of one grow in proportion to about its power 1.4, so
 * that half a second adds 2 to the logit, and two seconds add 4.
 */
const USUAL_PAUSE = 0.125;
/** A phrase without spaces that takes no longer than this to say is one word. */
const LONGEST_WORD = 1.5;

/** Recognisers stretch a word over the silence after it, so a word's own time counts only as far as it needs. */
function pauseAfter(said: string, { startTime, endTime }: Phrase, next: Phrase): number {
  const needed = speakingTime(said);
  const isWord = needed <= LONGEST_WORD && !said.includes(" ");
  return next.startTime - (isWord ? Math.min(endTime, startTime + needed) : endTime);
}

export function proseOf({ text, phrases }: Transcript): Prose {
  const writer = new ProseWriter(text);
  phrases.forEach((phrase, p) => {
    const { start, end, startTime, endTime, speaker } = phrase;
    writer.describe({
      length: end - start,
      context: { startTime, endTime, ...(speaker !== undefined && { speaker }) },
    });
    const next: Phrase | undefined = phrases[p + 1];
    writer.write(start, next?.start ?? end);
    if (next === undefined) return;
    const said = text.slice(start, end);
    const pause = pauseAfter(said, phrase, next);
    // A comma accounts for its pause already, and no sentence ends just before a mark.
    const isAccounted = /[,،，、]$/.test(said) || (next.start === end && /\p{P}/u.test(text[end]));
    if (text[end] === "\n") writer.shift(MUST);
    else if (pause > USUAL_PAUSE && !isAccounted) writer.shift(Math.log2(pause / USUAL_PAUSE));
  });
  return writer.finish();
}

export const transcriptProse = (source: string, format: TranscriptFormat): Prose =>
  proseOf(readTranscript(source, format));
