import * as z from "zod";
import { InputError, type Place } from "../../errors.ts";

/** The unit that topics are made of: a turn, a subtitle or a sentence. */
export interface Utterance {
  text: string;
  speaker?: string;
  /** Whether it opens a paragraph. */
  newParagraph?: boolean;
  /** Offsets into the text that it was cut from. */
  start?: number;
  end?: number;
  /** In seconds. */
  startTime?: number;
  endTime?: number;
}

/** Utterances with their known segments, as lengths. */
export interface Labelled {
  utterances: Utterance[];
  segments: number[];
}

/** The kind of text that some utterances are, in any words. */
export interface Variety {
  genre?: string;
  dialect?: string;
}

const position = z.number().nullish();

/** Utterances as callers give them: strings, or objects with a `text`. Other fields are let be. */
export const utteranceList = z.array(
  z.union([
    z.string(),
    z.object({
      text: z.string(),
      speaker: z.union([z.string(), z.number()]).nullish(),
      newParagraph: z.boolean().optional(),
      start: position,
      end: position,
      startTime: position,
      endTime: position,
    }),
  ]),
);

export function checkUtterances(given: unknown, place?: Place): Utterance[] {
  const result = utteranceList.safeParse(given);
  if (!result.success) {
    const [at] = result.error.issues[0].path;
    const reason =
      typeof at === "number"
        ? `utterance ${at + 1} must be a string, or an object with a string "text" and numbers for any times and offsets`
        : `"utterances" is ${given === undefined ? "missing" : "not a list"}`;
    throw new InputError(reason, place);
  }
  return result.data.map((utterance) => {
    if (typeof utterance === "string") return { text: utterance };
    const fields = Object.entries({ ...utterance, speaker: utterance.speaker?.toString() });
    return { text: utterance.text, ...Object.fromEntries(fields.filter(([, value]) => value != null)) };
  });
}
