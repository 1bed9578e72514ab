import { fileName, readLines, type TextOptions } from "../../formats/io/files.ts";
import { type JsonRecord, readRecords } from "../../formats/records/records.ts";
import { checkLengths } from "../segments.ts";
import { checkUtterances, type Labelled, type Utterance, type Variety } from "./utterance.ts";

/** A record's utterances. Their speakers may stand in a list of their own, as in QMSum. */
export function utterancesOf({ value, line }: JsonRecord, file?: string): Utterance[] {
  const utterances = checkUtterances(value.utterances, { file, line });
  const { speakers } = value;
  if (!Array.isArray(speakers) || speakers.length !== utterances.length) return utterances;
  const isName = (speaker: unknown) => typeof speaker === "string" || typeof speaker === "number";
  return utterances.map((own, at) => (isName(speakers[at]) ? { speaker: String(speakers[at]), ...own } : own));
}

/** What a record says of its kind of text, under our names or those of DialSeg-Ar's prompts. */
export function varietyOf({ value }: JsonRecord): Variety {
  const first = (...fields: unknown[]) => fields.find((field) => typeof field === "string" && field.trim() !== "");
  return {
    genre: first(value.genre, value.data_source),
    dialect: first(value.dialect, value.language_clue),
  } as Variety;
}

/** A record's utterances with its segments, which must cover them. */
export function labelled(record: JsonRecord, file?: string): Labelled {
  const utterances = utterancesOf(record, file);
  return { utterances, segments: checkLengths(record.value.segments, utterances.length, { file, line: record.line }) };
}

/** The records of a topic set: JSON Lines of `{utterances, segments}`. */
export async function* readLabelled(path: string, options?: TextOptions): AsyncGenerator<Labelled> {
  const file = fileName(path);
  for await (const record of readRecords(readLines(path, options), file)) yield labelled(record, file);
}
