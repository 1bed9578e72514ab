import { InputError } from "../../errors.ts";
import type { Lines } from "../io/lines.ts";

/** One line of JSON Lines. `source` is its own text, which keeps what `value` cannot: big integers and key order. */
export interface JsonRecord {
  value: Record<string, unknown>;
  source: string;
  line: number;
}

/** The fields that may name a record. */
const IDS = ["id", "doc_id", "doc_name"];

/** JSON.parse rounds a long number, so such an id is taken as the string that spells it. */
function withExactIds(value: JsonRecord["value"], source: string): JsonRecord["value"] {
  const rounded = IDS.filter((key) => typeof value[key] === "number" && !Number.isSafeInteger(value[key]));
  for (const member of rounded.length > 0 ? members(source) : []) {
    const key = keyOf(member);
    if (rounded.includes(key)) value[key] = member.slice(member.lastIndexOf(":") + 1).trim();
  }
  return value;
}

/** The objects of a JSON Lines file. Blank lines are skipped. */
export async function* readRecords(lines: Lines, file?: string): AsyncGenerator<JsonRecord> {
  let line = 0;
  for await (const batch of lines) {
    for (const text of batch) {
      line++;
      const source = text.trim();
      if (source === "") continue;
      let value: unknown;
      try {
        value = JSON.parse(source);
      } catch (error) {
        const cause = (error as Error).message.replace(/\s/g, " ");
        throw new InputError(`expected one JSON object a line: ${cause}`, { file, line });
      }
      if (source[0] !== "{")
        throw new InputError("expected one JSON object a line, found another value", { file, line });
      yield { value: withExactIds(value as JsonRecord["value"], source), source, line };
    }
  }
}

/** The string under `field`. */
export function recordText({ value, line }: JsonRecord, file?: string, field = "text"): string {
  const text = value[field];
  if (typeof text === "string") return text;
  throw new InputError(`the record's "${field}" is ${text === undefined ? "missing" : "not a string"}`, { file, line });
}

/** The `"key": value` members of a valid JSON object, as they were written. */
function members(source: string): string[] {
  const found: string[] = [];
  let start = 1;
  for (let at = 0, depth = 0; at < source.length; at++) {
    const char = source[at];
    if (char === '"') for (at++; source[at] !== '"'; at++) at += source[at] === "\\" ? 1 : 0;
    else if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    if (depth === 0 || (depth === 1 && char === ",")) {
      found.push(source.slice(start, at));
      start = at + 1;
    }
  }
  return found;
}

const keyOf = (member: string): string => Object.keys(JSON.parse(`{${member}}`))[0];

/** A record's line as it came, with `fields` added at its end. They replace any of the same name. */
export function formatRecord({ value, source }: JsonRecord, fields: Record<string, unknown>): string {
  const clashes = Object.keys(fields).some((key) => Object.hasOwn(value, key));
  const kept = clashes
    ? members(source).filter((member) => !Object.hasOwn(fields, keyOf(member)))
    : [source.slice(1, -1)];
  return `{${[...kept, JSON.stringify(fields).slice(1, -1)].filter((part) => part.trim() !== "").join(",")}}\n`;
}
