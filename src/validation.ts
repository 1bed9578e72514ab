/** Checks options against a schema. An error names the option and what it may be, as the caller spells it. */
import * as z from "zod";
import { InputError } from "./errors.ts";

type Shape = z.core.JSONSchema.BaseSchema;

/** Stands for zod's own messages. Those that a schema gives are kept. */
const UNWORDED = "?";
const LONGEST_QUOTED = 40;

const listed = (items: string[], last: string): string =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items[0];

function rangeOf({ type, minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Shape): string {
  const least = type === "integer" && typeof exclusiveMinimum === "number" ? exclusiveMinimum + 1 : minimum;
  const isStated = (bound: unknown): boolean => typeof bound === "number" && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  if (isStated(least) && isStated(maximum)) return ` from ${least} to ${maximum}`;
  const bounds = [
    isStated(least) ? `of ${least} or more` : isStated(exclusiveMinimum) && `above ${exclusiveMinimum}`,
    isStated(maximum) ? `up to ${maximum}` : isStated(exclusiveMaximum) && `below ${exclusiveMaximum}`,
  ].filter(Boolean);
  return bounds.length > 0 ? ` ${bounds.join(" and ")}` : "";
}

function allowedBy(shape: Shape): string {
  if (shape.enum) return listed(shape.enum.map(String), "or");
  if (shape.anyOf) return shape.anyOf.map(allowedBy).join(", or ");
  if (shape.type === "integer") return `a whole number${rangeOf(shape)}`;
  if (shape.type === "number") return `a number${rangeOf(shape)}`;
  if (shape.type === "boolean") return "true or false";
  if (shape.type === "string") return shape.minLength ? "a string that is not empty" : "a string";
  if (shape.type === "array") return shape.maxItems ? `a list of up to ${shape.maxItems} items` : "a list";
  return shape.required ? `an object with ${listed(shape.required, "and")}` : "an object";
}

/** What may stand at a path. A list that is given as one string has its items only in the schema's output. */
function shapeAt(schema: z.ZodType, path: PropertyKey[]): Shape | undefined {
  const step = (shape: Shape | undefined, key: PropertyKey) =>
    (typeof key === "number" ? shape?.items : shape?.properties?.[key as string]) as Shape | undefined;
  return (["input", "output"] as const)
    .map((io) => path.reduce(step, z.toJSONSchema(schema, { io, unrepresentable: "any" })))
    .find(Boolean);
}

function quoted(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "string") return value.length > LONGEST_QUOTED ? "a long string" : JSON.stringify(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function reasonOf(schema: z.ZodType, issue: z.core.$ZodIssue, spell: (name: string) => string): string {
  const { path, message, input } = issue;
  const shape = shapeAt(schema, path);
  if (issue.code === "unrecognized_keys") {
    const names = Object.keys(shape?.properties ?? {});
    const bare = (name: string): string => name.replace(/[-_]/g, "").toLowerCase();
    const meant = names.filter((name) => bare(name) === bare(issue.keys[0]));
    return `there is no option ${quoted(issue.keys[0])}: expected ${listed(meant.length > 0 ? meant : names, "or")}`;
  }
  const [option, ...within] = path;
  const place = within.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const reason = `expected ${shape ? allowedBy(shape) : "another value"}, but got ${quoted(input)}`;
  return `${path.length > 0 ? `${spell(String(option))}${place}: ` : ""}${message === UNWORDED ? reason : message}`;
}

/** The options with their defaults filled in, or else an error about the first wrong one. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  given: unknown,
  spell: (name: string) => string = String,
): z.output<Schema> {
  const result = schema.safeParse(given, { error: () => UNWORDED, reportInput: true });
  if (result.success) return result.data;
  throw new InputError(reasonOf(schema, result.error.issues[0], spell));
}
