import * as z from "zod";
import { segmentOptions, TRANSCRIPTS } from "../options.ts";

export const subtitleOptions = segmentOptions.omit({ markup: true, offsets: true }).extend({
  from: z.enum(TRANSCRIPTS).describe("the transcript's format"),
  to: z.enum(["srt", "vtt"]).default("srt"),
  lineLength: z
    .int()
    .min(10)
    .max(200)
    .optional()
    .describe("the most columns in a line of subtitles, where a Chinese character takes two (default: 42)"),
});

export type SubtitleOptions = z.input<typeof subtitleOptions> & { signal?: AbortSignal };
