import * as z from "zod";
import { InputError, type Place } from "../../errors.ts";

/** An id or a genre, which files also give as a number or null. */
export const name = z
  .union([z.string(), z.number(), z.bigint()], "expected a string or a number")
  .nullish()
  .transform((value) => String(value ?? "") || undefined);

/** Checks a record against a schema, and names the first field that is wrong. */
export function checkFields<Schema extends z.ZodType>(schema: Schema, value: unknown, place: Place): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(path.length > 0 ? `"${path.join(".")}": ${message}` : message, place);
}
