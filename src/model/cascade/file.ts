/** The file cascade.json, which scripts/recipe/cascade.ts fits. All its models share a tokenizer. */
import * as z from "zod";
import { GAP_KINDS, SCRIPTS } from "./doubts.ts";

/** How one stage treats the arcs of one kind and script. */
const treatmentSchema = z.object({
  /** An arc at the threshold is worth reading this many pieces for, and a factor e less for each `fade` that its logit is off. */
  pieces: z.number().min(0),
  fade: z.number().positive(),
  /** What the logit so far and this model's count for in the arc's new logit. */
  shares: z.tuple([z.number(), z.number()]),
});

const stageSchema = z.object({
  model: z.string(),
  /** The model is not asked about an arc whose kind and script are left out. */
  arcs: z.partialRecord(z.enum(GAP_KINDS), z.partialRecord(z.enum(SCRIPTS), treatmentSchema)),
});

export const cascadeSchema = z.object({
  format: z.literal(2),
  /** The model that reads all of the text. */
  first: z.string(),
  /** The models that follow it, smallest first. The last one also parses. */
  stages: z.array(stageSchema).min(1),
  /** The pieces of context on each side of an unsure arc. */
  context: z.int().positive(),
  threshold: z.number().gt(0).lt(1),
});
export type CascadeSettings = z.output<typeof cascadeSchema>;
export type CascadeStage = z.output<typeof stageSchema>;
