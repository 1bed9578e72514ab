import { type Command, Option } from "commander";
import * as z from "zod";
import { validate } from "../validation.ts";

const kebab = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** Gives a command one flag for each option of a schema, except those that it has already. */
export function addFlags(command: Command, schema: z.ZodObject): Command {
  const { properties = {} } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  for (const [name, property] of Object.entries(properties)) {
    if (typeof property === "boolean" || property.type === undefined) continue;
    if (command.options.some((option) => option.attributeName() === name)) continue;
    const numeric = property.type === "number" || property.type === "integer";
    const placeholder = property.title ?? (numeric ? "n" : property.enum ? "name" : "value");
    const value = property.type === "boolean" ? "" : ` <${placeholder}>`;
    const option = new Option(`--${kebab(name)}${value}`, property.description);
    // The choices are only for the help, since `readFlags` refuses a wrong value as the library does.
    if (property.enum) option.argChoices = property.enum.map(String);
    if (numeric)
      option.argParser((given) => (given.trim() === "" || Number.isNaN(Number(given)) ? given : Number(given)));
    if (property.default !== undefined && property.type !== "boolean") option.default(property.default);
    command.addOption(option);
  }
  return command;
}

/** The checked values of a schema's flags, out of all that a command was given. */
export function readFlags<Schema extends z.ZodObject>(schema: Schema, flags: object): z.output<Schema> {
  const own = Object.fromEntries(Object.entries(flags).filter(([name]) => name in schema.shape));
  return validate(schema, own, (name) => `--${kebab(name)}`);
}
