import * as z from "zod";
import { CONDITIONS } from "../document/conditions.ts";
import { GROUPS, RECIPES, SYSTEMS, type SystemName, type Trained } from "./plan/systems.ts";

const commas = z.string().transform((given) =>
  given
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean),
);
const list = <const Name extends string>(names: readonly Name[]) => commas.pipe(z.array(z.enum(names)).min(1));

/** The named systems and the members of the named groups, in the order of the tables. */
function expand(names: string[]): SystemName[] {
  const members = names.flatMap((name): readonly string[] => GROUPS[name as keyof typeof GROUPS] ?? [name]);
  if (members.includes("ensemble")) members.push("word-only", "punctuation-only");
  return SYSTEMS.filter((name) => members.includes(name));
}

export const studyOptions = z.strictObject({
  systems: list([...Object.keys(GROUPS), ...SYSTEMS, "none"])
    .transform(expand)
    .prefault("variants")
    .describe(`with commas: ${[...Object.keys(GROUPS), "none"].join(", ")}, or any of ${SYSTEMS.join(", ")}`),
  condition: list(CONDITIONS)
    .optional()
    .describe(`any of ${CONDITIONS.join(", ")}, with commas (default: all that the data allows)`),
  analyses: list(["downstream", "curves", "genres", "all", "none"])
    .optional()
    .describe("any of downstream, curves, genres, all, none (default: downstream, if the test set has trees)"),
  analysed: z
    .enum(Object.keys(RECIPES) as Trained[])
    .optional()
    .describe("the system that curves and genres train again (default: classifier if it is named, else flat-orig)"),
  shares: commas
    .pipe(z.array(z.coerce.number<string>().gt(0).lt(100)).min(1))
    .prefault("5,10,20,40,80")
    .describe("the percentages of the training set on a learning curve"),
  seeds: z.int().min(1).max(100).default(3).describe("how many times each system is trained"),
  steps: z.int().positive().optional().describe("batches in each run (default: three passes, and at least 200)"),
  batch: z.int().min(64).default(500).describe("pieces in a batch"),
  rate: z.number().positive().default(0.003).describe("the peak learning rate"),
  init: z
    .string()
    .optional()
    .describe("start from this model, which has learnt no sentences (default: small's embeddings under fresh layers)"),
  encoder: z.string().optional().describe("start from this Hugging Face encoder instead"),
  model: z.string().optional().describe("the model for silver trees, downstream parsing and the system `model`"),
  run: z
    .int()
    .positive()
    .optional()
    .describe("join sentences into documents of this many (default: 10 if documents are very short, 30 if unmarked)"),
  dropOverlap: z.boolean().default(false).describe("leave out the training documents that the test set repeats"),
  language: z
    .string()
    .regex(/^[a-z]{2,3}$/, "expected a language code, such as ar")
    .optional()
    .describe("the language for spaCy, pySBD, sentencex and Ersatz (default: ar or zh by the script, else en)"),
  sat: z.string().default("sat-12l-sm").describe("SaT's model: a name, a Hugging Face repository or a folder"),
  ersatz: z.string().optional().describe("Ersatz's model: a name or a file (default: the language's own)"),
  chunk: z.int().min(16).default(600).describe("the most words and marks in one request to a language model"),
  requests: z.int().positive().max(64).default(1).describe("requests to a language model at a time"),
  threads: z.int().positive().max(256).optional().describe("runs at a time (default: the cores, up to 8)"),
});

export type StudyOptions = z.output<typeof studyOptions>;
