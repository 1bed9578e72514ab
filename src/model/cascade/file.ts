import * as z from "zod";

/** An arc at the threshold is worth reading this many `pieces` for, and a factor e less for each `fade` that its logit is off. */
const worthSchema = z.object({ pieces: z.number().positive(), fade: z.number().positive() });

/** The file cascade.json. Its two models share a tokenizer. */
export const cascadeSchema = z.object({
  format: z.literal(1),
  first: z.string(),
  second: z.string(),
  /** An arc is unsure if its logit is within this of the threshold's. */
  doubt: z.number().positive(),
  /** Within this, an arc is no reason to read, but is scored again if it is read. Beyond it, hardly any is overturned. */
  certainty: z.number().positive(),
  /** After a mark, doubt is mostly the text's own, and the second model shares it. After a word it mostly settles it. */
  worth: z.object({ word: worthSchema, mark: worthSchema }),
  /** What is left of that worth in a script without spaces, where each piece brings a doubt and few of them come true. */
  unspaced: z.number().positive(),
  /** The pieces of context on each side of an unsure arc. */
  context: z.int().positive(),
  /** What each model's logit counts for in an unsure arc's. */
  shares: z.tuple([z.number(), z.number()]),
  threshold: z.number().gt(0).lt(1),
});
export type CascadeSettings = z.output<typeof cascadeSchema>;
