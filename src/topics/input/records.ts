import { fileName, readLines, type TextOptions } from "../../formats/io/files.ts";
import { type JsonRecord, readRecords } from "../../formats/records/records.ts";
import { checkLengths } from "../segments.ts";
import { checkUtterances, type Labelled } from "./utterance.ts";

/** A record's utterances with its segments, which must cover them. */
export function labelled({ value, line }: JsonRecord, file?: string): Labelled {
  const utterances = checkUtterances(value.utterances, { file, line });
  return { utterances, segments: checkLengths(value.segments, utterances.length, { file, line }) };
}

/** The records of a topic set: JSON Lines of `{utterances, segments}`. */
export async function* readLabelled(path: string, options?: TextOptions): AsyncGenerator<Labelled> {
  const file = fileName(path);
  for await (const record of readRecords(readLines(path, options), file)) yield labelled(record, file);
}
