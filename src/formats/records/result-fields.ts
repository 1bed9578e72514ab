/** Which field of a user's record a result goes to. No command writes over a field that it did not make. */
import * as z from "zod";
import { InputError } from "../../errors.ts";
import type { JsonRecord } from "./records.ts";

const span = z.strictObject({
  text: z.string(),
  start: z.int(),
  end: z.int(),
  plain: z.string().optional(),
  headings: z.array(z.unknown()).optional(),
  page: z.int().optional(),
});
/** Other tools write `start` and `end` too, as times. Ours are as far apart as the text is long. */
const measuresText = ({ text, start, end }: z.output<typeof span>): boolean =>
  end - start === text.length || end - start === [...text].length;
const segment = span.extend({
  score: z.number(),
  newParagraph: z.boolean().optional(),
  punctuated: z.string().optional(),
});
const list = z.array(z.unknown());
const tree = segment.extend({
  score: z.number().optional(),
  line: z.int().optional(),
  newParagraph: z.boolean(),
  comments: list,
  words: list,
  multiwords: list,
  emptyNodes: list,
});

/** Each command's field, and the shape by which it knows an earlier result of its own there. */
const RESULTS = {
  segment: { key: "sentences", shape: z.array(segment.refine(measuresText)) },
  parse: { key: "sentences", shape: z.array(z.union([segment, tree]).refine(measuresText)) },
  chunk: { key: "chunks", shape: z.array(span.extend({ headings: list }).refine(measuresText)) },
  topics: { key: "segments", shape: z.array(z.int()) },
};

const taken = (key: string, { line }: JsonRecord, file?: string): InputError =>
  new InputError(`the record's own "${key}" would be replaced: name a key for the result with --into`, { file, line });

/** The key for a result: the one that the user named, or else the usual one, if that holds nothing of the user's. */
export function resultKey(result: keyof typeof RESULTS, record: JsonRecord, file?: string, into?: string): string {
  if (into !== undefined) return into;
  const { key, shape } = RESULTS[result];
  if (record.value[key] == null || shape.safeParse(record.value[key]).success) return key;
  throw taken(key, record, file);
}

/** The fields that `segment` or `parse` adds to a record. Only a row of tokens has a `prediction`. */
export function sentenceFields(
  task: "segment" | "parse",
  { record, file, prediction }: { record: JsonRecord; file?: string; prediction?: number[] },
  sentences: unknown[],
  into?: string,
): Record<string, unknown> {
  const key = resultKey(task, record, file, into);
  if (prediction === undefined) return { [key]: sentences };
  // Another system's prediction looks like ours, so one counts as ours only if the record has our sentences too.
  if (into === undefined && record.value.prediction != null && record.value.sentences == null)
    throw taken("prediction", record, file);
  return { [key]: sentences, [key === "sentences" ? "prediction" : `${key}_prediction`]: prediction };
}
